//! `hissho._native`, on which the Python package in `python/hissho` is built. It has no interface of
//! its own. Operations cross as JSON through `call`; the rest is values, tables and users' games.

mod boards;
mod convert;
mod heaps;
mod operations;
mod own;
mod program;
mod shogi;
mod value;
mod watch;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::boards::{
        analyze, board, board_picture, board_value, fields_svg, rulesets, sheet_svg, table_text,
    };
    #[pymodule_export]
    use super::heaps::nim_values;
    #[pymodule_export]
    use super::operations::{call, check_game, pattern, save, score};
    #[pymodule_export]
    use super::own::{
        Evaluator, PackedRules, PackedTable, Solution, explore, packed_search, packed_verify,
        prepare_file, strategy,
    };
    #[pymodule_export]
    use super::program::{command_line, read_encoding, read_memory, read_threads, read_time};
    #[pymodule_export]
    use super::shogi::{Table, UsiEngine, load_variant, parse_variant, read_record};
    #[pymodule_export]
    use super::value::{Form, born_by, game, value};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
