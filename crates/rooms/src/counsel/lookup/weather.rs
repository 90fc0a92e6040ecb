//! The weather, from Open-Meteo: first where the place is, then its forecast.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Facts, Finding, address};
use crate::{Language, protocol::Services};

pub const HOME: &str = "https://open-meteo.com/";
const PLACES: &str = "https://geocoding-api.open-meteo.com/v1/search";
const FORECAST: &str = "https://api.open-meteo.com/v1/forecast";
const DAILY: &str =
    "weather_code,temperature_2m_min,temperature_2m_max,precipitation_probability_max";

/// Gets the weather now, today and tomorrow, when the user asks about it.
#[derive(Deserialize, JsonSchema)]
pub struct Arguments {
    /// The name alone, in English, of a city that the user has named.
    pub city: String,
}

#[derive(Deserialize)]
struct Places {
    /// It is left out when there are none.
    #[serde(default)]
    results: Vec<Place>,
}

#[derive(Deserialize)]
struct Place {
    name: String,
    country: Option<String>,
    latitude: f64,
    longitude: f64,
}

pub async fn find(
    city: &str,
    language: Language,
    services: &impl Services,
) -> Result<Facts, Finding> {
    // The search finds nothing for "Seoul, Korea".
    let name = city.split(',').next().unwrap_or(city);
    let search = address(PLACES, &[("name", name), ("count", "1"), ("language", language.tag())]);
    let answer = services.fetch_json(search).await.ok_or(Finding::Unreachable)?;
    let places = Places::deserialize(answer).map_err(|_| Finding::Unreachable)?;
    let place = places.results.into_iter().next().ok_or(Finding::Nothing)?;

    let latitude = place.latitude.to_string();
    let longitude = place.longitude.to_string();
    let parameters = [
        ("latitude", latitude.as_str()),
        ("longitude", longitude.as_str()),
        ("current", "temperature_2m,weather_code"),
        ("daily", DAILY),
        ("forecast_days", "2"),
        ("timezone", "auto"),
    ];
    let forecast = services.fetch_json(address(FORECAST, &parameters)).await;
    let details = forecast.as_ref().and_then(summary).ok_or(Finding::Unreachable)?;
    let names: Vec<String> = [place.name].into_iter().chain(place.country).collect();
    Ok(Facts { title: names.join(", "), details })
}

fn summary(forecast: &Value) -> Option<Value> {
    let current = &forecast["current"];
    let daily = &forecast["daily"];
    let day = |index: usize| {
        json!({
            "sky": sky(&daily["weather_code"][index]),
            "lowest °C": daily["temperature_2m_min"][index].as_f64(),
            "highest °C": daily["temperature_2m_max"][index].as_f64(),
            "chance of rain or snow %": daily["precipitation_probability_max"][index].as_u64(),
        })
    };
    let now =
        json!({ "sky": sky(&current["weather_code"]), "°C": current["temperature_2m"].as_f64()? });
    Some(json!({ "now": now, "today": day(0), "tomorrow": day(1) }))
}

/// The meaning of a WMO weather code.
fn sky(code: &Value) -> Option<&'static str> {
    Some(match code.as_u64()? {
        0 | 1 => "clear",
        2 => "partly cloudy",
        3 => "overcast",
        45 | 48 => "fog",
        51..=57 => "drizzle",
        61..=67 => "rain",
        71..=77 | 85 | 86 => "snow",
        80..=82 => "showers",
        95..=99 => "thunderstorm",
        _ => return None,
    })
}
