//! The weights that ship. A rule's network is built when it is first needed, and then kept.

use std::sync::{LazyLock, OnceLock};

use madang_omok::Rule;

use super::{Network, weights::Weights};

static NETWORKS: [OnceLock<Network>; Rule::ALL.len()] = [const { OnceLock::new() }; _];

/// The bytes are not a file of this engine's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine's weights have {length} bytes, not {0}", length = Weights::COUNT)]
pub struct BadWeights(usize);

/// Gives every engine its weights for a rule, unless it has played that rule already.
///
/// The weights are built in, except in WebAssembly with the feature `supplied-weights`. There an
/// engine has no judgement under a rule until it is given `weights/RULE.bin` of this crate.
pub fn supply_weights(rule: Rule, file: &[u8]) -> Result<(), BadWeights> {
    if file.len() != Weights::COUNT {
        return Err(BadWeights(file.len()));
    }
    NETWORKS[rule as usize].get_or_init(|| Network::new(&Weights::from_bytes(file), rule));
    Ok(())
}

impl Network {
    pub(crate) fn trained(rule: Rule) -> &'static Self {
        static BLANK: LazyLock<Network> =
            LazyLock::new(|| Network::new(&Weights::from_bytes(&[]), Rule::Freestyle));
        let network = &NETWORKS[rule as usize];
        if cfg!(all(target_family = "wasm", feature = "supplied-weights")) {
            network.get().unwrap_or_else(|| &BLANK)
        } else {
            network.get_or_init(|| Self::new(&Weights::from_bytes(built_in(rule)), rule))
        }
    }
}

pub(crate) const fn built_in(rule: Rule) -> &'static [u8] {
    match rule {
        Rule::Freestyle => include_bytes!("../../weights/freestyle.bin"),
        Rule::Standard => include_bytes!("../../weights/standard.bin"),
        Rule::Korean => include_bytes!("../../weights/korean.bin"),
        Rule::Renju => include_bytes!("../../weights/renju.bin"),
    }
}
