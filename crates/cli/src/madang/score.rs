//! `madang score`.

use madang_games::Job;
use madang_llm::Origin;
use madang_rooms::{
    Id,
    score::{Mark, Scorecard, Subject, Tally, Task},
};

use crate::{Fallible, model, until_stopped};

#[derive(clap::Args)]
#[command(after_help = "Progress goes to stderr. Ctrl-C stops the run, and prints what it has.")]
pub struct Options {
    #[command(flatten)]
    model: model::Options,
    /// Put only the first few tasks of each kind
    #[arg(long)]
    quick: bool,
    /// Print the scorecard as JSON
    #[arg(long)]
    json: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(options: &Options) -> Fallible {
    let model = options.model.connect()?;
    let tasks = Task::all(options.quick).len();
    let mut card = Scorecard::new(Id::new(0, 0), options.model.name(), options.quick);
    eprintln!(
        "{tasks} tasks: {tasks} requests, or up to {} with repairs",
        tasks * Task::MAX_REQUESTS
    );
    let marking = async {
        while card.obstacle().is_none()
            && let Some(task) = card.next_task()
        {
            let mark = task.put_to(&model, async |job: Job| job.run(&mut || false)).await?;
            eprintln!("{}/{tasks} {}: {}", card.marks.len() + 1, task.skill.name(), result(&mark));
            card.marks.push(mark);
        }
        Ok(())
    };
    let ending = until_stopped(marking).await;
    println!("{}", if options.json { format!("{:#}", card.to_json()) } else { table(&card) });
    ending?;
    match card.obstacle() {
        Some(failure) => Err(failure.clone().into()),
        None if card.total().scored() == 0 => Err("every task ended in a transport error".into()),
        None => Ok(()),
    }
}

fn result(mark: &Mark) -> String {
    match &mark.result {
        Ok(origin) => origin.name().into(),
        Err(failure) => format!("not scored: {failure}"),
    }
}

fn table(card: &Scorecard) -> String {
    let heading = "           tasks  first try  repaired  fallback  errors   tokens  seconds";
    let mut lines = vec![heading.into()];
    for subject in Subject::ALL {
        lines.push(row(subject.name(), &card.tally(subject.skills())));
        if let skills @ [_, _, ..] = subject.skills() {
            lines.extend(
                skills.iter().map(|&it| row(&format!("  {}", it.name()), &card.tally(&[it]))),
            );
        }
    }
    lines.push(row("total", &card.total()));
    lines.join("\n")
}

fn row(name: &str, tally: &Tally) -> String {
    let [first_try, repaired, fallback] = [Origin::FirstTry, Origin::Repaired, Origin::Fallback]
        .map(|origin| {
            tally.share(origin).map_or("-".into(), |share| format!("{:.0}%", share * 100.0))
        });
    let tokens = tally.usage.map_or("-".into(), |usage| usage.total().to_string());
    let tasks = tally.scored();
    let errors = tally.errors;
    let seconds = tally.millis / 1000;
    format!(
        "{name:<10}{tasks:>6}{first_try:>11}{repaired:>10}{fallback:>10}{errors:>8}{tokens:>9}{seconds:>9}"
    )
}
