//! `pots man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::Command;

/// Renders one page, with a section for each subcommand. By itself, clap_mangen would refer to a
/// further page for each.
pub(super) fn page() -> io::Result<Vec<u8>> {
    let mut command = Command::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write_section(&mut page, "OVERVIEW", super::EXAMPLES)?;
    for subcommand in command.get_subcommands() {
        let title = format!("POTS {}", subcommand.get_name().to_uppercase());
        let help = subcommand.clone().term_width(72).render_long_help();
        write_section(&mut page, &title, &help.to_string())?;
    }
    Ok(page)
}

fn write_section(page: &mut impl Write, title: &str, text: &str) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    // Between `nf` and `fi`, the text keeps its own line breaks.
    roff.control("nf", []).text([roman(text)]).control("fi", []);
    roff.to_writer(page)
}
