//! `madang drive`.

use madang_robot::Layout;
use madang_rooms::{
    Id,
    robot::{Drive, Driver, Setup, Totals},
};
use tokio::task;

use crate::{Fallible, model, until_stopped};

#[derive(clap::Args)]
#[command(
    after_help = "Each reply takes 1 simulated second. An episode ends at its first collision, or after 120.\n\
        A failed request or Ctrl-C stops the run, and prints the totals of the finished episodes."
)]
pub struct Options {
    #[command(flatten)]
    model: model::Options,
    /// How many episodes to run, each in a random world of its own
    #[arg(long, default_value_t = 1, value_name = "N")]
    episodes: u32,
    /// The first world; the next ones count up from it
    #[arg(long, default_value_t = 1, value_name = "S")]
    seed: u64,
    /// Whether the guard acts, and replies that break a rule are sent back
    #[arg(long, default_value = "on", value_parser = ["on", "off"], ignore_case = true)]
    guard: String,
    /// Let the plain reactive driver drive instead of a model
    #[arg(long)]
    reactive: bool,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(options: &Options) -> Fallible {
    let model = options.model.connect()?;
    let mut totals = Totals::default();
    let mut setup = Setup::default();
    (setup.layout, setup.budget) = (Layout::Random, usize::MAX);
    setup.is_guarded = options.guard.eq_ignore_ascii_case("on");
    setup.driver = if options.reactive { Driver::Reactive } else { Driver::Model };
    let driving = async {
        for episode in 0..options.episodes {
            setup.seed = options.seed.wrapping_add(episode.into());
            let mut drive = Drive::new(Id::new(0, episode), setup.clone());
            drive.run(&model).await?;
            totals.add(&drive);
            // The reactive driver never waits, so Ctrl-C would go unheard.
            task::yield_now().await;
        }
        Ok(())
    };
    let ending = until_stopped(driving).await;
    if ending.is_ok() || totals.episodes > 0 {
        let text = if options.json { serde_json::to_string(&totals)? } else { in_words(&totals) };
        println!("{text}");
    }
    ending
}

fn in_words(totals: &Totals) -> String {
    let Totals { episodes, collisions, distance_m, seconds, requests, interventions, .. } = totals;
    let Totals { first_try, repaired, fallback, unused, .. } = totals;
    let breaches = totals
        .breaches
        .iter()
        .map(|(rule, count)| format!("\nreplies that broke rule {rule}: {count}"));
    format!(
        "episodes: {episodes}\ncollisions: {collisions}\ndistance: {distance_m:.1} m in {seconds:.0} s\n\
         guard interventions: {interventions}\nrequests: {requests}\n\
         commands: {first_try} first try, {repaired} repaired, {fallback} fallback, {unused} unused{}",
        breaches.collect::<String>()
    )
}
