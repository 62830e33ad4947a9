use std::io::Write;
use std::path::Path;

use hissho_text::counted;
use serde::{Deserialize, Serialize};

use super::proof_file;
use crate::cgt::Session;
use crate::cgt::problems::{Difficulty, Kind, Options, Problem, generate, generate_each};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Writing};
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// Generate next-move problems with known answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtProblems {
    /// How many problems.
    pub count: u32,
    /// The same seed gives the same set, and a longer set starts with a shorter one.
    pub seed: u64,
    /// Problems take these in turn.
    pub kinds: Vec<Kind>,
    /// Each round of the kinds takes the next of these.
    pub difficulties: Vec<Difficulty>,
    /// Components on a board, from 2 to 10; by default 3, 4 or 6, by difficulty.
    pub size: Option<u32>,
    /// Winning moves in each problem.
    pub winning: u32,
    /// Write the problems here instead of giving them. At a limit, those so far go beside it.
    pub output: Option<FileName>,
    /// `tiles`, or for large and connected problems also `domineering`, `cram` or `clobber`.
    pub ruleset: String,
    /// With this effort, the baseline `split` solves no large, built or connected problem.
    pub effort: u32,
    /// The parts of a built problem have some of these values. With none, they have its kind.
    pub values: Vec<String>,
    /// Write a proof that each problem's first target wins into this folder, as its id and `.proof`.
    pub proofs: Option<FileName>,
}

impl Default for CgtProblems {
    fn default() -> Self {
        let Options { seed, kinds, difficulties, winning_moves, ruleset, effort, .. } =
            Options::default();
        let winning = winning_moves as u32;
        Self {
            count: 10,
            seed,
            kinds,
            difficulties,
            size: None,
            winning,
            output: None,
            ruleset,
            effort,
            values: Vec::new(),
            proofs: None,
        }
    }
}

/// Problems that were generated.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProblemSet {
    /// How many.
    pub problems: u32,
    /// The problems themselves, unless they were written to a file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<Problem>,
}

impl CgtProblems {
    /// Gives each problem to `visit` as soon as it is made, and holds none. It writes no files.
    pub fn each<E: From<Error>>(
        &self,
        job: &Job,
        visit: impl FnMut(Problem) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        generate_each(self.count as usize, &self.options(job)?, job, visit)
    }

    fn options(&self, job: &Job) -> Result<Options> {
        let value = |expression: &String| Session::new(job)?.value(expression, job);
        Ok(Options {
            seed: self.seed,
            kinds: self.kinds.clone(),
            difficulties: self.difficulties.clone(),
            components: self.size.map(|size| size as usize),
            winning_moves: self.winning as usize,
            ruleset: self.ruleset.clone(),
            effort: self.effort,
            values: self.values.iter().map(value).collect::<Result<_>>()?,
        })
    }

    /// Makes the folder for the proofs, if they are wanted.
    fn proof_folder<'a>(&'a self, workspace: &Workspace) -> Result<Option<&'a Path>> {
        let Some(name) = &self.proofs else { return Ok(None) };
        let folder = workspace.path(name)?;
        std::fs::create_dir_all(folder).map_err(|error| Error::in_file(error, folder))?;
        files::prepare(&folder.join("first.proof"))?;
        Ok(Some(folder))
    }

    fn write(&self, path: &Path, workspace: &Workspace, job: &Job) -> Result<()> {
        let proofs = self.proof_folder(workspace)?;
        let mut file = Writing::begin(path)?;
        let mut written: u32 = 0;
        let ended = self.each(job, |problem| {
            if let Some(folder) = proofs {
                proof_file::save_answer(folder, &problem, job)?;
            }
            written += 1;
            file.add(|out: &mut dyn Write| problem.write_line(out))
        });
        match ended {
            Ok(()) => file.finish(),
            Err(stop) if written > 0 && stop.kind() != ErrorKind::Io => {
                let kept = file.finish_as_new(files::names_beside(path, "partial"))?;
                let problems = counted(written, "problem", "problems");
                workspace.note(&format!("{} has the {problems} made so far", kept.display()));
                Err(stop)
            }
            Err(failure) => Err(failure),
        }
    }
}

impl Operation for CgtProblems {
    const NAME: &'static str = "cgt/problems";
    type Answer = ProblemSet;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<ProblemSet> {
        let mut set = Vec::new();
        match workspace.output(self.output.as_ref())? {
            Some(path) => self.write(path, workspace, job)?,
            None => {
                let proofs = self.proof_folder(workspace)?;
                set = generate(self.count as usize, &self.options(job)?, job)?;
                if let Some(folder) = proofs {
                    set.iter()
                        .try_for_each(|problem| proof_file::save_answer(folder, problem, job))?;
                }
            }
        }
        Ok(ProblemSet { problems: self.count, set })
    }
}

/// Generate the first problem of a set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtProblem {
    /// Decides all random choices.
    pub seed: u64,
    /// By default, numbers.
    pub kind: Option<Kind>,
    /// By default, medium.
    pub difficulty: Option<Difficulty>,
}

impl Operation for CgtProblem {
    const NAME: &'static str = "cgt/problem";
    type Answer = Problem;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<Problem> {
        let mut options = Options { seed: self.seed, ..Options::default() };
        if let Some(kind) = self.kind {
            options.kinds = vec![kind];
        }
        if let Some(difficulty) = self.difficulty {
            options.difficulties = vec![difficulty];
        }
        Ok(generate(1, &options, job)?.remove(0))
    }
}
