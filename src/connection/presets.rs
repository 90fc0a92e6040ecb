//! What is known about each service before it is first called.

use madang_llm::Service;

pub struct Preset {
    pub service: Service,
    pub name: &'static str,
    /// Empty when every user has an address of their own.
    pub address: &'static str,
    /// Where a key is made.
    pub key_page: &'static str,
    /// Parts of the names of cheap, able models, best first.
    favourites: &'static [&'static str],
}

const fn preset(service: Service, name: &'static str, address: &'static str) -> Preset {
    Preset { service, name, address, key_page: "", favourites: &[] }
}

pub const HOSTED: [Preset; 7] = [
    Preset {
        key_page: "https://platform.openai.com/api-keys",
        favourites: &["gpt-5-mini", "4o-mini", "-mini"],
        ..preset(Service::OpenAi, "OpenAI", "https://api.openai.com/v1")
    },
    Preset {
        key_page: "https://console.anthropic.com/settings/keys",
        favourites: &["haiku", "sonnet"],
        ..preset(Service::Anthropic, "Anthropic", "https://api.anthropic.com/v1")
    },
    Preset {
        key_page: "https://aistudio.google.com/apikey",
        favourites: &["flash-latest", "flash"],
        ..preset(
            Service::Gemini,
            "Gemini",
            "https://generativelanguage.googleapis.com/v1beta/openai",
        )
    },
    Preset {
        key_page: "https://openrouter.ai/keys",
        favourites: &["openrouter/auto"],
        ..preset(Service::OpenRouter, "OpenRouter", "https://openrouter.ai/api/v1")
    },
    Preset {
        key_page: "https://console.groq.com/keys",
        favourites: &["gpt-oss", "versatile"],
        ..preset(Service::Groq, "Groq", "https://api.groq.com/openai/v1")
    },
    preset(Service::Azure, "Azure", ""),
    preset(Service::Other, "", ""),
];

pub const LOCAL: [Preset; 3] = [
    preset(Service::Ollama, "Ollama", "http://localhost:11434/v1"),
    preset(Service::LmStudio, "LM Studio", "http://localhost:1234/v1"),
    preset(Service::LlamaCpp, "llama.cpp", "http://localhost:8080/v1"),
];

/// Newer releases of llama.cpp listen here.
pub const LATER_LLAMA_CPP: &str = "http://localhost:9931/v1";

/// Services list these beside their chat models.
const NOT_FOR_CHAT: [&str; 11] = [
    "embed",
    "whisper",
    "tts",
    "transcribe",
    "audio",
    "realtime",
    "image",
    "dall-e",
    "moderation",
    "guard",
    "search",
];

pub fn of(service: Service) -> &'static Preset {
    HOSTED.iter().chain(&LOCAL).find(|preset| preset.service == service).unwrap_or(&HOSTED[6])
}

impl Preset {
    /// A model to start with, so that nobody has to choose among hundreds.
    pub fn suggest<'m>(&self, models: &'m [String]) -> Option<&'m String> {
        let for_chat =
            || models.iter().filter(|name| NOT_FOR_CHAT.iter().all(|part| !name.contains(part)));
        // The shortest name is the alias that follows updates, and not a dated snapshot.
        let favourite = self.favourites.iter().find_map(|part| {
            for_chat().filter(|name| name.contains(part)).min_by_key(|name| name.len())
        });
        favourite.or_else(|| for_chat().next()).or(models.first())
    }
}

/// A model that the page can download and run itself.
pub struct Download {
    pub name: &'static str,
    pub url: &'static str,
    pub bytes: u64,
}

/// Both are Apache-2.0, from their maker, and trained on Korean and Japanese. The default is first.
pub const DOWNLOADS: [Download; 2] = [
    Download {
        name: "Qwen3 0.6B",
        url: "https://huggingface.co/Qwen/Qwen3-0.6B-GGUF/resolve/23749fefcc72300e3a2ad315e1317431b06b590a/Qwen3-0.6B-Q8_0.gguf",
        bytes: 639_446_688,
    },
    Download {
        name: "Qwen2.5 1.5B",
        url: "https://huggingface.co/Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/91cad51170dc346986eccefdc2dd33a9da36ead9/qwen2.5-1.5b-instruct-q4_k_m.gguf",
        bytes: 1_117_320_736,
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chat_model_is_suggested() {
        for (service, models, expected) in [
            (
                Service::OpenAi,
                "dall-e-3 gpt-5-mini-tts o4-mini gpt-5-mini-2025 gpt-5-mini",
                "gpt-5-mini",
            ),
            (Service::OpenRouter, "a/b openrouter/auto", "openrouter/auto"),
            (Service::Groq, "whisper x openai/gpt-oss-20b", "openai/gpt-oss-20b"),
            (Service::Ollama, "nomic-embed-text qwen3:4b", "qwen3:4b"),
        ] {
            let models: Vec<_> = models.split(' ').map(String::from).collect();
            assert_eq!(of(service).suggest(&models).unwrap(), expected);
        }
    }
}
