//! Lorebooks in other programs' JSON: a card's `character_book`, SillyTavern's World Info, and the
//! books of RisuAI, Agnai and NovelAI. They differ mostly in the names of their fields.

use serde_json::{Value, json};

use super::{
    KeyLogic, LoreEntry, LorePosition, Lorebook, Tuning,
    rule::{Decorators, slashed_pattern},
};
use crate::chat::{
    Gain, Gap, ImportError, Report,
    loose::{self, Object},
    macros::Macros,
};

const CONTENT: [&str; 3] = ["content", "entry", "text"];
const PRIVATE: &str = "madang_private";
/// In the order of SillyTavern's numbers for them.
const LOGICS: [KeyLogic; 4] = [KeyLogic::Any, KeyLogic::NotAll, KeyLogic::None, KeyLogic::All];
/// SillyTavern's numbers for the positions.
const BEFORE_CAST: usize = 0;
const AFTER_CAST: usize = 1;
const AT_DEPTH: usize = 4;
const USUAL_DEPTH: usize = 4;
const UNUSED_SETTINGS: [&str; 12] = [
    "group",
    "sticky",
    "cooldown",
    "delay",
    "delayUntilRecursion",
    "delay_until_recursion",
    "vectorized",
    "automationId",
    "automation_id",
    "triggers",
    "outletName",
    "outlet_name",
];
const REQUIRED: [&str; 5] = ["keys", "content", "enabled", "insertion_order", "use_regex"];

/// Whether a file's JSON is a lorebook by itself.
pub fn is_lorebook(json: &Value) -> bool {
    let is_entry = |entry: &&Value| CONTENT.iter().any(|name| entry.get(name).is_some());
    entries(unwrapped(json))
        .is_some_and(|entries| entries.is_empty() || entries.iter().any(is_entry))
}

fn unwrapped(json: &Value) -> &Value {
    json.get("data").filter(|data| data.is_object()).unwrap_or(json)
}

/// World Info keeps them in an object, under their numbers.
fn entries(book: &Value) -> Option<Vec<&Value>> {
    let is_risu = book["type"] == "risu";
    match book.get("entries").or_else(|| book.get("data").filter(|_| is_risu))? {
        Value::Array(entries) => Some(entries.iter().collect()),
        Value::Object(entries) => {
            let mut numbered: Vec<(&String, &Value)> = entries.iter().collect();
            numbered.sort_by_key(|(number, _)| (number.len(), *number));
            Some(numbered.into_iter().map(|(_, entry)| entry).collect())
        }
        _ => None,
    }
}

/// The fields of a book or an entry, with those that SillyTavern puts under `extensions`.
struct Fields<'a> {
    own: &'a Object,
    report: &'a mut Report,
}

impl<'a> Fields<'a> {
    fn find(&self, name: &str) -> Option<&'a Value> {
        let own = self.own;
        let extension = || own.get("extensions")?.get(name).filter(|value| !value.is_null());
        own.get(name).filter(|value| !value.is_null()).or_else(extension)
    }

    /// The first of these fields that is there.
    fn read<T>(&mut self, names: &[&str], read: fn(&Value) -> Option<T>) -> Option<T> {
        let (name, value) = names.iter().find_map(|&name| Some((name, self.find(name)?)))?;
        let result = read(value);
        if result.is_none() && loose::is_set(value) {
            self.report.gap(Gap::UnreadableFields, name);
        }
        result
    }

    fn is_on(&mut self, names: &[&str]) -> bool {
        self.read(names, loose::flag) == Some(true)
    }

    fn position(&mut self) -> LorePosition {
        let extension = self.own.get("extensions").and_then(|it| loose::count(it.get("position")?));
        let stated = self.find("position");
        match extension.or_else(|| loose::count(stated?)) {
            Some(BEFORE_CAST) => LorePosition::BeforeCast,
            // These two stand beside the author's note.
            Some(2 | 3) => LorePosition::Depth(0),
            Some(AT_DEPTH) => {
                LorePosition::Depth(self.read(&["depth"], loose::count).unwrap_or(USUAL_DEPTH))
            }
            None if stated.is_some_and(|it| it == "before_char") => LorePosition::BeforeCast,
            _ => LorePosition::AfterCast,
        }
    }

    fn tuning(&mut self) -> Tuning {
        let chance = self
            .read(&["probability", "activationPercent", "risu_activationPercent"], loose::count);
        let is_certain = self.read(&["useProbability"], loose::flag) == Some(false);
        Tuning {
            priority: self.read(&["priority"], loose::integer),
            scan_depth: self.read(&["scan_depth", "scanDepth"], loose::count),
            whole_words: self.read(&["match_whole_words", "matchWholeWords"], loose::flag),
            chance: chance.filter(|&percent| percent < 100 && !is_certain),
            // SillyTavern sets this on every entry, and takes only keys between slashes for patterns.
            has_bare_patterns: self.is_on(&["use_regex", "useRegex"])
                && self.find("display_index").is_none(),
            is_brought: false,
            ignores_lore: self.is_on(&["exclude_recursion", "excludeRecursion"]),
            wakes_no_lore: self.is_on(&["prevent_recursion", "preventRecursion"]),
        }
    }
}

impl Lorebook {
    pub(in crate::chat) fn read(json: &Value, report: &mut Report) -> Result<Self, ImportError> {
        let json = unwrapped(json);
        let (Some(own), Some(entries)) = (json.as_object(), entries(json)) else {
            report.gap(Gap::UnreadableFields, "character_book");
            return Ok(Self::default());
        };
        if entries.len() > Self::MAX_ENTRIES {
            return Err(ImportError::TooMuchLore);
        }
        let mut book = Self::with_settings(own, report);
        for entry in entries {
            let Some(own) = entry.as_object() else {
                report.gap(Gap::UnreadableFields, "entries");
                continue;
            };
            let entry = LoreEntry::read(own, report);
            entry.note_gaps(own, report);
            book.entries.push(entry);
        }
        report.gain(Gain::LoreEntries, book.entries.len());
        Ok(book)
    }

    fn with_settings(own: &Object, report: &mut Report) -> Self {
        let mut fields = Fields { own, report };
        let is_setting = |(name, _): &(&String, &Value)| {
            !["entries", "data", "originalData"].contains(&name.as_str())
        };
        Self {
            scan_depth: fields.read(&["scan_depth", "scanDepth"], loose::count),
            // Editors write 0 for no budget.
            token_budget: fields
                .read(&["token_budget", "tokenBudget"], loose::count)
                .filter(|&it| it > 0),
            is_recursive: fields.read(&["recursive_scanning", "recursiveScanning"], loose::flag)
                != Some(false),
            entries: Vec::new(),
            original: own
                .iter()
                .filter(is_setting)
                .map(|(name, it)| (name.clone(), it.clone()))
                .collect(),
        }
    }

    /// As a card's `character_book`. What has not been edited stays as it was written.
    pub(in crate::chat) fn to_json(&self) -> Value {
        let settings = |book: &Self| {
            [
                ("scan_depth", json!(book.scan_depth)),
                ("token_budget", json!(book.token_budget)),
                ("recursive_scanning", json!(book.is_recursive)),
            ]
        };
        let before = Self::with_settings(&self.original, &mut Report::default());
        let mut book = self.original.clone();
        write_changes(&mut book, settings(&before), settings(self));
        book.entry("extensions").or_insert_with(|| json!({}));
        book.insert("entries".into(), self.entries.iter().map(LoreEntry::to_json).collect());
        book.into()
    }
}

impl LoreEntry {
    fn read(own: &Object, report: &mut Report) -> Self {
        let mut fields = Fields { own, report };
        let keys = fields.read(&["keys", "key", "keywords"], loose::keys).unwrap_or_default();
        let tuning = fields.tuning();
        // By the specification, patterns overrule `constant` and the secondary keys.
        let has_patterns_alone =
            tuning.has_bare_patterns && keys.iter().any(|key| slashed_pattern(key).is_some());
        let secondary_keys = if fields.is_on(&["selective"]) && !has_patterns_alone {
            fields.read(&["secondary_keys", "keysecondary", "secondkey"], loose::keys)
        } else {
            None
        };
        let logic = fields.read(&["selectiveLogic"], loose::count).and_then(|it| LOGICS.get(it));
        let titles =
            ["comment", "name", "displayName"].map(|name| fields.read(&[name], loose::text));
        Self {
            title: titles.into_iter().flatten().find(|it| !it.is_empty()).unwrap_or_default(),
            keys,
            secondary_keys: secondary_keys.unwrap_or_default(),
            logic: logic.copied().unwrap_or_default(),
            content: fields.read(&CONTENT, loose::text).unwrap_or_default(),
            is_off: fields.read(&["enabled"], loose::flag) == Some(false)
                || fields.is_on(&["disable"])
                || is_filtered(own),
            is_constant: fields.is_on(&["constant", "alwaysActive", "forceActivation"])
                && !has_patterns_alone,
            is_private: fields.is_on(&[PRIVATE]),
            order: fields
                .read(&["insertion_order", "order", "insertorder", "weight"], loose::integer)
                .unwrap_or(Self::new().order),
            position: fields.position(),
            is_case_sensitive: fields.is_on(&["case_sensitive", "caseSensitive"]),
            tuning,
            // Another program's names have no place in a card.
            original: if own.contains_key("keys") { own.clone() } else { Object::new() },
        }
    }

    fn note_gaps(&self, own: &Object, report: &mut Report) {
        if is_filtered(own) {
            report.gap(Gap::FilteredEntries, self.label());
        }
        if let Some(key) = self.unusable_pattern() {
            report.gap(Gap::Patterns, key);
        }
        for name in Decorators::of(&self.content).unknown {
            report.gap(Gap::LoreSettings, format!("@@{name}"));
        }
        for name in Macros::default().expand(&self.content).unknown {
            report.gap(Gap::Macros, format!("{{{{{name}}}}}"));
        }
        let fields = Fields { own, report };
        for name in UNUSED_SETTINGS {
            if fields.find(name).is_some_and(loose::is_set) {
                fields.report.gap(Gap::LoreSettings, name);
            }
        }
    }

    fn to_json(&self) -> Value {
        let before = Self::read(&self.original, &mut Report::default());
        let mut entry = self.original.clone();
        let mut extensions =
            entry.get("extensions").and_then(Value::as_object).cloned().unwrap_or_default();
        write_changes(&mut entry, before.fields(), self.fields());
        write_changes(&mut extensions, before.extensions(), self.extensions());
        for (name, value) in self.fields() {
            let is_well_typed =
                |old: &Value| std::mem::discriminant(old) == std::mem::discriminant(&value);
            if REQUIRED.contains(&name) && !entry.get(name).is_some_and(is_well_typed) {
                entry.insert(name.into(), value);
            }
        }
        entry.insert("extensions".into(), extensions.into());
        entry.into()
    }

    fn fields(&self) -> [(&'static str, Value); 12] {
        let is_before = self.position == LorePosition::BeforeCast;
        [
            ("comment", json!(self.title)),
            ("keys", json!(self.keys)),
            ("secondary_keys", json!(self.secondary_keys)),
            ("selective", json!(!self.secondary_keys.is_empty())),
            ("content", json!(self.content)),
            ("enabled", json!(!self.is_off)),
            ("constant", json!(self.is_constant)),
            ("insertion_order", json!(self.order)),
            ("position", json!(if is_before { "before_char" } else { "after_char" })),
            ("case_sensitive", json!(self.is_case_sensitive)),
            ("priority", json!(self.tuning.priority)),
            ("use_regex", json!(self.tuning.has_bare_patterns)),
        ]
    }

    fn extensions(&self) -> [(&'static str, Value); 10] {
        let (position, depth) = match self.position {
            LorePosition::BeforeCast => (BEFORE_CAST, None),
            LorePosition::AfterCast => (AFTER_CAST, None),
            LorePosition::Depth(depth) => (AT_DEPTH, Some(depth)),
        };
        [
            (PRIVATE, json!(self.is_private)),
            ("position", json!(position)),
            ("depth", json!(depth)),
            ("selectiveLogic", json!(LOGICS.iter().position(|&logic| logic == self.logic))),
            ("scan_depth", json!(self.tuning.scan_depth)),
            ("match_whole_words", json!(self.tuning.whole_words)),
            ("probability", json!(self.tuning.chance)),
            ("useProbability", json!(self.tuning.chance.is_some())),
            ("exclude_recursion", json!(self.tuning.ignores_lore)),
            ("prevent_recursion", json!(self.tuning.wakes_no_lore)),
        ]
    }
}

/// Such an entry may be a secret, so it must not come in as known to all.
fn is_filtered(entry: &Object) -> bool {
    let filter = entry.get("characterFilter");
    filter.is_some_and(|filter| loose::is_set(&filter["names"]) || loose::is_set(&filter["tags"]))
}

fn write_changes<const N: usize>(
    object: &mut Object,
    before: [(&str, Value); N],
    after: [(&str, Value); N],
) {
    for ((name, old), (_, new)) in before.into_iter().zip(after) {
        match new {
            _ if new == old => None,
            Value::Null => object.remove(name),
            _ => object.insert(name.into(), new),
        };
    }
}
