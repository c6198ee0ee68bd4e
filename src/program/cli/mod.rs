//! The `pots` program: one module for each subcommand, and what they share.

mod cases;
mod check;
mod completions;
mod explain;
mod generate;
mod man;
mod report;
mod report_flags;
mod selection_flags;
mod solve;
mod test;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::judge::problem::Problem;
use crate::program::files::{self, stdout_failed, tell};
use crate::program::interrupt;

const INTERRUPTED: u8 = 130;

/// Shortest answers to the two-pot water puzzle, and a judge for other solvers
///
/// Two empty pots hold A and B litres. FILL(i) fills pot i, DROP(i) empties it, and POUR(i,j)
/// pours until i is empty or j is full. An answer is a shortest sequence that leaves exactly C
/// litres in either pot.
#[derive(Parser)]
#[command(name = "pots", bin_name = "pots", version, max_term_width = 100)]
#[command(override_usage = "pots [A B C] [OPTIONS]\n       pots <COMMAND>", after_help = EXAMPLES)]
// For help, completion and the manual. They are never parsed here, since `run` puts `solve` first.
#[command(args = solve::Args::flags())]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Cases(cases::Args),
    Test(test::Args),
    Report(report::Args),
    Generate(generate::Args),
    /// Print a completion script for a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  pots man | man -l -")]
    Man,
}

const EXAMPLES: &str = "\
Examples:
  pots 3 5 4                  measure 4 litres with pots of 3 and 5
  pots 3 5 4 --explain        draw each step
  pots 3 5 4 --from 3,2       go on from pots that hold 3 and 2
  pots --input queries.txt    answer one query a line
  pots test ./solver          find out whether a solver is right

Exit status:
  0    done (`pots check` follows its protocol instead)
  1    a solver failed or regressed
  2    bad usage, bad input or an I/O error
  3    a baseline is out of date
  130  interrupted";

// Not a doc comment, which clap would print: `--problem`, for each command that has it.
#[derive(clap::Args, Default)]
struct ProblemFlag {
    /// Whose input and output to use: POJ 3414's (pots, the default) or SPOJ POUR1's
    #[arg(long = "problem", id = "problem", value_name = "PROBLEM", value_parser = problem_parser())]
    named: Option<Problem>,
}

impl ProblemFlag {
    fn or_default(&self) -> Problem {
        self.named.unwrap_or_default()
    }
}

fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name)).try_map(|name| {
        Problem::ALL.into_iter().find(|it| it.name() == name).ok_or("no such problem")
    })
}

/// Runs the program with the process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).unwrap_or_else(|error| {
        if files::has_reader_left() {
            return ExitCode::SUCCESS;
        }
        tell(&format!("error: {error:#}"));
        ExitCode::from(if interrupt::has_come() { INTERRUPTED } else { 2 })
    })
}

fn run(mut args: Vec<OsString>) -> Result<ExitCode> {
    // Building the parser takes longer than the rest of a plain query.
    if let Some(plain) = solve::Args::plain(args.get(1..).unwrap_or_default()) {
        return plain.run().map(|()| ExitCode::SUCCESS);
    }
    // Positionals at the top level would cost clap's suggestions for a mistyped subcommand.
    let first = args[1].to_string_lossy();
    let is_word = first.starts_with(char::is_alphabetic);
    if !is_word && !["-h", "--help", "-V", "--version"].contains(&&*first) {
        args.insert(1, "solve".into());
    }
    match usage::parse(&args) {
        Ok(Command::Solve(args)) => args.run()?,
        Ok(Command::Check(args)) => return Ok(args.run()),
        Ok(Command::Cases(args)) => return args.run(),
        Ok(Command::Test(args)) => return args.run(),
        Ok(Command::Report(args)) => return args.run(),
        Ok(Command::Generate(args)) => args.run()?,
        Ok(Command::Completions { shell }) => files::print(completions::script(shell))?,
        Ok(Command::Man) => files::print(man::page()?)?,
        Err(help) if !help.use_stderr() => help.print().map_err(stdout_failed)?,
        // To a contest system, 2 would blame the solver.
        Err(usage) if args[1] == "check" => {
            tell(&format!("FAIL {}", usage.to_string().trim_start_matches("error: ").trim_end()));
            return Ok(ExitCode::from(check::JURY_FAULT));
        }
        Err(usage) => {
            let _ = usage.print();
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
