//! A seeded walk of changes, comparisons and saves, against a small model of the rules for baselines.

use std::collections::{BTreeMap, BTreeSet};

use crate::shell::Shell;

const QUERIES: [&str; 4] = ["1 1 1", "2 3 1", "3 5 4", "4 7 2"];
const FILES: [&str; 2] = ["a", "b"];

/// What the solver does on a query.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Right,
    SaysImpossible,
    Miscounts,
    Crashes,
    /// It crashes only the first time.
    Stumbles,
}

impl Act {
    fn verdict(self) -> &'static str {
        match self {
            Self::Right => "accepted",
            Self::SaysImpossible => "false-impossible",
            Self::Miscounts => "count-mismatch",
            Self::Crashes | Self::Stumbles => "crash",
        }
    }

    fn severity(self) -> u8 {
        match self {
            Self::Right => 0,
            Self::SaysImpossible | Self::Miscounts => 1,
            Self::Crashes | Self::Stumbles => 2,
        }
    }
}

type Acts = BTreeMap<&'static str, Act>;

fn fails(run: &Acts, baseline: Option<&Acts>) -> bool {
    let allowed = |query| baseline.and_then(|acts| acts.get(query)).map_or(0, |act| act.severity());
    run.iter().any(|(query, act)| act.severity() > allowed(query))
}

fn fixes(run: &Acts, baseline: &Acts) -> bool {
    let failed = |query| baseline.get(query).is_some_and(|&act| act != Act::Right);
    run.iter().any(|(query, &act)| act == Act::Right && failed(query))
}

/// One use of `pots test`.
#[derive(Debug)]
struct Step {
    solver: Acts,
    /// `None` leaves the queries to the baseline.
    named: Option<Vec<&'static str>>,
    baseline: Option<&'static str>,
    destination: Option<&'static str>,
    is_forced: bool,
}

#[derive(Default)]
struct Model {
    files: BTreeMap<&'static str, Acts>,
    /// The rules that have applied so far.
    rules: BTreeSet<&'static str>,
}

impl Model {
    fn any_step(&self, random: &mut fastrand::Rng) -> Step {
        let wrong = [Act::SaysImpossible, Act::Miscounts, Act::Crashes];
        let mut act = || if random.bool() { Act::Right } else { random.choice(wrong).unwrap() };
        let mut solver = Acts::from(QUERIES.map(|query| (query, act())));
        // With real crashes beside it, a stumble might not be the example that is run again.
        if !solver.values().any(|&act| act == Act::Crashes) && random.u8(..4) == 0 {
            solver.insert(QUERIES[0], Act::Stumbles);
        }
        let existing = random.choice(FILES).filter(|file| self.files.contains_key(file));
        let baseline = existing.filter(|_| random.bool());
        let destination = random.choice(FILES).filter(|_| random.u8(..4) > 0);
        let has_baseline =
            baseline.or(destination).is_some_and(|file| self.files.contains_key(file));
        let named =
            (!has_baseline || random.u8(..3) == 0).then(|| QUERIES[..random.usize(1..=4)].into());
        let is_forced = destination.is_some() && random.u8(..8) == 0;
        Step { solver, named, baseline, destination, is_forced }
    }

    /// Gives the exit code.
    fn take(&mut self, step: &Step) -> i32 {
        let name = step.baseline.or(step.destination);
        let baseline = name.and_then(|name| self.files.get(name)).cloned();
        let saved_queries = || baseline.iter().flat_map(Acts::keys).copied().collect();
        let queries = step.named.clone().unwrap_or_else(saved_queries);
        let run = Acts::from_iter(queries.into_iter().map(|query| (query, step.solver[query])));

        let is_refused = step.destination.is_some_and(|file| !self.save(file, &run, step));
        if is_refused || fails(&run, baseline.as_ref()) {
            return 1;
        }
        if !baseline.is_some_and(|baseline| fixes(&run, &baseline)) {
            return 0;
        }
        let (rule, code) = match step.destination {
            None => ("a fix that is not saved", 3),
            destination if destination == name => ("a fix that is saved", 0),
            Some(_) => ("a fix that is saved elsewhere", 3),
        };
        self.rules.insert(rule);
        code
    }

    /// Gives whether the run was saved.
    fn save(&mut self, file: &'static str, run: &Acts, step: &Step) -> bool {
        let has = |wanted| run.values().any(|&act| act == wanted);
        let refusal = match self.files.get(file) {
            _ if step.is_forced => None,
            Some(old) => fails(run, Some(old)).then_some("a regression is not saved"),
            None if has(Act::Stumbles) => Some("a failure by chance is not saved"),
            None => (!has(Act::Right)).then_some("a first save needs an accepted query"),
        };
        match refusal {
            Some(rule) => _ = self.rules.insert(rule),
            None => self.merge(file, run, step),
        }
        refusal.is_none()
    }

    fn merge(&mut self, file: &'static str, run: &Acts, step: &Step) {
        let file = self.files.entry(file).or_default();
        for (&query, &new) in run {
            let is_milder = file.get(query).is_some_and(|old| old.severity() > new.severity());
            if is_milder && new != Act::Right && !step.is_forced {
                self.rules.insert("a save keeps the worse failure");
            } else {
                file.insert(query, new);
            }
        }
    }
}

fn command(step: &Step) -> String {
    let mut flags = String::new();
    flags.extend(step.named.as_ref().map(|_| " --input queries"));
    flags.extend(step.baseline.map(|file| format!(" --baseline {file}")));
    flags.extend(step.destination.map(|file| format!(" --save-baseline {file}")));
    flags.extend(step.is_forced.then_some(" --force"));
    format!("rm -rf stumbled; pots test --timeout 60{flags} sh s")
}

fn script(solver: &Acts) -> String {
    let arm = |(query, act): (&&str, &Act)| {
        let action = match act {
            Act::Right => "exec pots $q",
            Act::SaysImpossible => "echo impossible",
            Act::Miscounts => "echo 9",
            Act::Crashes => "exit 1",
            Act::Stumbles => "mkdir stumbled 2>&- && exit 1; exec pots $q",
        };
        format!("'{query}') {action} ;;\n")
    };
    format!("read q; case $q in\n{}esac", String::from_iter(solver.iter().map(arm)))
}

#[test]
fn every_exit_code_and_every_file_is_as_the_rules_say() {
    let mut random = fastrand::Rng::with_seed(3414);
    let mut rules = BTreeSet::new();
    for _ in 0..25 {
        let shell = Shell::new();
        let mut model = Model::default();
        for _ in 0..6 {
            let step = model.any_step(&mut random);
            shell.write("s", script(&step.solver));
            shell.write("queries", step.named.clone().unwrap_or_default().join("\n"));
            let baseline = step.baseline.or(step.destination);
            let run_len = baseline.and_then(|file| model.files.get(file)).map(Acts::len);
            let ran = shell.run(&command(&step));
            assert_eq!(ran.code, model.take(&step), "{step:?}: {ran:?}");

            let Some(file) = step.destination else { continue };
            let line = |(query, act): (&&str, &Act)| format!("{query}\t{}\n", act.verdict());
            let expected = String::from_iter(model.files.get(file).into_iter().flatten().map(line));
            let saved = shell.run(&format!("pots report {file} --each | cut -f 1,2")).stdout;
            assert_eq!(saved, expected, "{step:?}");

            // The file may have queries that only another solver was run on.
            let is_saved = ["Saved", "is up to date"].iter().any(|it| ran.stderr.contains(it));
            let queries = step.named.as_ref().map(Vec::len).or(run_len);
            if is_saved && queries == Some(model.files[file].len()) {
                let again =
                    shell.run(&format!("rm -rf stumbled; pots test --baseline {file} sh s"));
                again.expect(0, &["using --timeout 60"]);
                model.rules.insert("a solver is green after its save");
            }
        }
        rules.extend(model.rules);
    }
    assert_eq!(rules.len(), 8, "the walk met only {rules:?}");
}
