//! The choices before a game.

use leptos::prelude::*;
use madang_engine::Level;
use madang_omok::{Opening, OpeningRule, Rule, Size, Stone};
use madang_rooms::omok::{DEFAULT_BUDGET, Opponent, Seat, Setup, Strength};

use super::{Session, SizeChoice, ladder::Ladder, tournament, words};
use crate::ui::{self, Button, Choice, Dialog};

const BUDGETS: [usize; 4] = [20, DEFAULT_BUDGET, 100, 300];
const STRENGTHS: [Strength; 2] = [Strength::Assisted, Strength::Unaided];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Rival,
    Engine,
    Model,
    People,
    Watch,
}

/// Every choice keeps its value while another mode hides it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Form {
    mode: Mode,
    /// The person's colour, or in a watched game the first model's.
    colour: Stone,
    level: Level,
    strength: Strength,
    /// The second model of a watched game. Without one, the engine plays.
    second: Option<Strength>,
    budget: usize,
    rule: Rule,
    size: Size,
    opening: Option<Opening>,
    opening_rule: OpeningRule,
}

impl Form {
    fn of(setup: Setup) -> Self {
        let colour = setup.lone_person().or(setup.models().next()).unwrap_or(Stone::Black);
        let strength = |seat| if let Seat::Model(strength) = seat { Some(strength) } else { None };
        let (own, other) = (setup.seat(colour), setup.seat(colour.opponent()));
        Self {
            mode: match other {
                _ if setup.is_watched() => Mode::Watch,
                Seat::Person => Mode::People,
                Seat::Engine(_) => Mode::Engine,
                Seat::Model(_) => Mode::Model,
            },
            colour,
            level: if let Seat::Engine(level) = other { level } else { Level::Medium },
            strength: strength(own).or(strength(other)).unwrap_or(Strength::Assisted),
            second: if setup.is_watched() { strength(other) } else { None },
            budget: DEFAULT_BUDGET,
            rule: setup.rule,
            size: setup.size,
            opening: None,
            opening_rule: OpeningRule::Free,
        }
    }

    /// Those that suit the rule. A model takes part in none.
    fn opening_rules(self) -> Vec<OpeningRule> {
        let is_possible = !matches!(self.mode, Mode::Model | Mode::Watch);
        OpeningRule::ALL.into_iter().filter(|it| is_possible && it.suits(self.rule)).collect()
    }

    fn opening_rule(self) -> OpeningRule {
        if self.opening_rules().contains(&self.opening_rule) {
            self.opening_rule
        } else {
            OpeningRule::Free
        }
    }

    fn setup(self) -> Setup {
        let engine = Seat::Engine(self.level);
        let model = Seat::Model(self.strength);
        let (own, other) = match self.mode {
            Mode::Rival | Mode::Engine => (Seat::Person, engine),
            Mode::Model => (Seat::Person, model),
            Mode::People => (Seat::Person, Seat::Person),
            Mode::Watch => (model, self.second.map_or(engine, Seat::Model)),
        };
        let seats = Stone::BOTH.map(|stone| if stone == self.colour { own } else { other });
        Setup { rule: self.rule, size: self.size, seats }
    }
}

#[component]
pub fn NewGame(session: &'static Session, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let table = session.table.get_untracked();
    let last = Form {
        opening: table.opening(),
        opening_rule: table.opening_rule(),
        ..Form::of(table.setup())
    };
    let form = RwSignal::new(if table.opponent().is_some() {
        Form { mode: Mode::Rival, ..last }
    } else {
        last
    });
    let opponent: RwSignal<Option<Opponent>> = RwSignal::new(None);
    let is_rival = Memo::new(move |_| form.get().mode == Mode::Rival);
    let start = move || {
        let form = form.get();
        session.change(|table, fresh| {
            match opponent.get() {
                Some(opponent) if is_rival.get() => {
                    table.challenge(opponent, form.colour, form.setup(), fresh);
                }
                _ => table.start(form.setup(), fresh),
            }
            table.allow(form.budget);
            match (form.opening_rule(), form.rule, form.opening) {
                (OpeningRule::Free, Rule::Renju, Some(opening)) => table.open_with(opening),
                (opening_rule, ..) => table.begin_by(opening_rule),
            }
        });
        on_close.run(());
    };
    let can_start = Signal::derive(move || !is_rival.get() || opponent.read().is_some());
    let modes = [
        (Mode::Rival, words::rivals()),
        (Mode::Engine, words::engine()),
        (Mode::Model, words::model()),
        (Mode::People, words::two_people()),
        (Mode::Watch, words::watch()),
    ];
    let is_under_way = table.can_resign();
    view! {
        <Dialog title=words::new_game() on_close>
            {row(form, words::opponent(), modes, |form| &mut form.mode)}
            <Show when=move || is_rival.get()>
                <div class="stack">
                    <Ladder session opponent />
                </div>
            </Show>
            {players(form)}
            {row(
                form,
                words::rule_legend(),
                Rule::ALL.map(|rule| (rule, words::rule(rule))),
                |form| &mut form.rule,
            )}
            <p class="muted explanation">{move || words::rule_meaning(form.get().rule)}</p>
            {opening_rules(form)}
            <Show when=move || {
                form.with(|it| it.rule == Rule::Renju && it.opening_rule() == OpeningRule::Free)
            }>{openings(form)}</Show>
            <SizeChoice
                value=Signal::derive(move || form.get().size)
                on_choose=move |it| form.write().size = it
            />
            <footer>
                <p class="muted">{is_under_way.then(words::keeps_this_game)}</p>
                <Button label=words::start() class="primary" enabled=can_start on_press=start />
            </footer>
        </Dialog>
    }
}

fn players(form: RwSignal<Form>) -> impl IntoView {
    let mode = Memo::new(move |_| form.get().mode);
    let strengths = STRENGTHS.map(|strength| (strength, words::strength(strength)));
    let seconds = [(None, words::engine())]
        .into_iter()
        .chain(strengths.map(|(strength, name)| (Some(strength), name)));
    let colours = Stone::BOTH.map(|stone| (stone, ui::words::stone(stone)));
    let colour = move || {
        let legend =
            if mode.get() == Mode::Watch { words::model_colour() } else { words::your_colour() };
        (mode.get() != Mode::People).then(|| row(form, legend, colours, |form| &mut form.colour))
    };
    view! {
        <Show when=move || {
            matches!(mode.get(), Mode::Model | Mode::Watch)
        }>
            {row(form, words::strength_legend(), strengths, |form| &mut form.strength)}
            <p class="muted explanation">{move || words::strength_meaning(form.get().strength)}</p>
        </Show>
        {colour}
        <Show when=move || {
            mode.get() == Mode::Watch
        }>
            {row(form, words::rival(), seconds.clone(), |form| &mut form.second)}
            {row(
                form,
                words::budget(),
                BUDGETS.map(|budget| (budget, budget)),
                |form| &mut form.budget,
            )}
        </Show>
        <Show when=move || {
            mode.get() != Mode::Rival
                && form.get().setup().seats.iter().any(|seat| matches!(seat, Seat::Engine(_)))
        }>
            {row(
                form,
                words::level_legend(),
                Level::ALL.map(|level| (level, words::level(level))),
                |form| &mut form.level,
            )}
        </Show>
    }
}

fn opening_rules(form: RwSignal<Form>) -> impl IntoView {
    let suited = Memo::new(move |_| form.get().opening_rules());
    move || {
        let options: Vec<_> =
            suited.get().into_iter().map(|it| (it, tournament::name(it).into())).collect();
        let value = Signal::derive(move || form.get().opening_rule());
        (!options.is_empty()).then(|| {
            view! {
                <Choice
                    legend=tournament::legend()
                    options
                    value
                    on_choose=move |it| form.write().opening_rule = it
                />
            }
        })
    }
}

fn openings(form: RwSignal<Form>) -> impl IntoView {
    let option = |opening: Opening| {
        let is_chosen = form.get_untracked().opening == Some(opening);
        view! {
            <option value=opening.to_string() selected=is_chosen>
                {words::opening(opening)}
            </option>
        }
    };
    let choose = move |event| {
        let number = event_target_value(&event);
        form.write().opening = Opening::all().find(|opening| opening.to_string() == number);
    };
    view! {
        <label class="field">
            <span>{words::opening_legend()}</span>
            <select on:change=choose>
                <option value="">{words::no_opening()}</option>
                {Opening::all().map(option).collect_view()}
            </select>
        </label>
    }
}

fn row<T: Copy + PartialEq + Send + Sync + 'static>(
    form: RwSignal<Form>,
    legend: &'static str,
    options: impl IntoIterator<Item = (T, impl ToString)>,
    field: fn(&mut Form) -> &mut T,
) -> AnyView {
    let options = options.into_iter().map(|(value, name)| (value, name.to_string())).collect();
    let value = Signal::derive(move || *field(&mut form.get()));
    view! { <Choice legend options value on_choose=move |new| *field(&mut form.write()) = new /> }
        .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_starts_as_the_last_game_was() {
        let seats = [
            Seat::Person,
            Seat::Engine(Level::Hard),
            Seat::Model(Strength::Assisted),
            Seat::Model(Strength::Unaided),
        ];
        let pairs = seats.into_iter().flat_map(|black| seats.map(|white| [black, white]));
        for seats in pairs.filter(|&pair| pair != [seats[1]; 2]) {
            let setup = Setup { seats, ..Setup::default() };
            assert_eq!(Form::of(setup).setup(), setup);
        }
    }
}
