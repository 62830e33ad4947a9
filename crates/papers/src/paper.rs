//! The five papers.

#[derive(Debug)]
pub(crate) struct Paper {
    pub(crate) name: &'static str,
    pub(crate) citation: &'static str,
    /// Any of these words select it.
    keywords: &'static str,
}

impl Paper {
    pub(crate) fn fits(&self, words: &[&str]) -> bool {
        let is_keyword = |word: &&str| self.keywords.split(' ').any(|keyword| keyword == *word);
        !words.is_empty() && words.iter().all(is_keyword)
    }
}

pub(crate) const TURNING_TILES: &Paper = &Paper {
    name: "turning-tiles",
    citation: "Suetsugu, 新たな全象（universal）ゲーム「タイル返し」のルールと全象性の証明",
    keywords: "suetsugu 末續 turning tiles cgt",
};

pub(crate) const GREEN_TILES: &Paper = &Paper {
    name: "green-tiles",
    citation: "Suetsugu, 緑タイルを追加した「タイル返し」を中心とする、全象ゲームに関する研究",
    keywords: "suetsugu 末續 green tiles cgt",
};

pub(crate) const TACHIHARA: &Paper = &Paper {
    name: "tachihara",
    citation: "Tachihara, on the complete analysis of 4四将棋",
    keywords: "tachihara 立原 4x4 shogi",
};

pub(crate) const QUAN: &Paper = &Paper {
    name: "quan",
    citation: "Quan, 先読みありの1人ぷよぷよの必勝性",
    keywords: "quan 全 puyo lookahead",
};

pub(crate) const OGATA_KAI: &Paper = &Paper {
    name: "ogata-kai",
    citation: "Ogata and Kai, Mastermind Game における戦略の同等性について (2)",
    keywords: "ogata 緒方 and kai 甲斐 mastermind",
};

pub(crate) const ALL: [&Paper; 5] = [TURNING_TILES, GREEN_TILES, TACHIHARA, QUAN, OGATA_KAI];
