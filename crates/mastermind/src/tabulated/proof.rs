//! The proof for a game that is given as a table. The file states the whole table.

use std::io::Write;

use hissho_job::Job;

use super::{Solution, Tabulated};
use crate::objective::Objective;
use crate::options::Options;
use crate::own_strategy::quoted;
use crate::proof::{ProofError, ProofFile, prove};

/// What a proof calls the secrets and the guesses, for a reader. The checker does not use them.
pub struct Names {
    /// One for each secret.
    pub secrets: Vec<String>,
    /// One for each guess that has a number.
    pub guesses: Vec<String>,
}

impl Tabulated {
    /// Writes the proof that `best` is optimal or, without one, that no strategy keeps to the options.
    /// Only their objective and their limit on guesses apply.
    pub fn write_proof(
        &self,
        options: &Options,
        best: Option<&Solution>,
        names: &Names,
        out: &mut (dyn Write + Send),
        job: &Job,
    ) -> Result<(), ProofError> {
        let best = best.map(|solution| &solution.0);
        // That there is no strategy is a matter of the worst case alone.
        let objective = if best.is_some() { options.objective } else { Objective::Worst };
        job.run(|| {
            let tables = self.tables(objective, job)?;
            let problem = tables.problem(objective, options.max_guesses);
            let least = best.map(|tree| problem.value(tree) - tables.answers.surplus(objective));
            let mut file = ProofFile::new(out)?;
            file.field("game", "table")?;
            file.field("winning-guesses", self.is_named)?;
            file.rules(options, None, least)?;
            for (secret, name) in names.secrets.iter().enumerate() {
                file.row(&format!("item {} : {}", self.weight(secret), quoted(name)))?;
            }
            for (column, name) in self.columns.iter().zip(&names.guesses) {
                job.check()?;
                file.row(&format!("column {} : {}", spaced(column), quoted(name)))?;
            }
            for images in tables.symmetries.iter().flat_map(|listed| listed.steps()) {
                file.row(&format!("map {}", spaced(images)))?;
            }
            prove(&problem, best, file, job)
        })
    }
}

fn spaced(numbers: &[u16]) -> String {
    Vec::from_iter(numbers.iter().map(u16::to_string)).join(" ")
}
