//! A world's declarations about its prose: the voice, the title page and the named sentences.

use std::rc::Rc;

use rhai::Map;

use super::Program;
use crate::kit::Template;
use crate::report::Location;
use crate::world::Text;

pub struct ProseDeclaration {
    pub told: ProseSetting,
    pub location: Location,
}

pub enum ProseSetting {
    Voice(Text),
    TitlePage(TitlePage),
    Sentences(Vec<(Text, Rc<Template>)>),
}

pub struct TitlePage {
    pub facts: Map,
    pub location: Location,
}

impl TitlePage {
    pub fn text(&self, name: &str) -> Option<Text> {
        self.facts.get(name)?.clone().try_cast()
    }

    pub fn has_markdown(&self) -> bool {
        self.facts
            .get("markdown")
            .is_some_and(|it| it.as_bool() == Ok(true))
    }

    pub fn has_taps(&self) -> Option<bool> {
        self.facts.get("taps")?.as_bool().ok()
    }
}

impl Program {
    pub fn tell(&mut self, declaration: ProseDeclaration) {
        self.prose_declarations.push_back(Rc::new(declaration));
        self.settle_voice();
    }

    /// Every `say` asks for the voice, so it is kept at hand.
    pub(super) fn settle_voice(&mut self) {
        let voice = |it: &Rc<ProseDeclaration>| {
            if let ProseSetting::Voice(voice) = &it.told {
                Some(voice.clone())
            } else {
                None
            }
        };
        self.voice = self.prose_declarations.iter().rev().find_map(voice);
    }

    pub fn voice(&self) -> Option<&Text> {
        self.voice.as_ref()
    }

    pub fn has_markdown(&self) -> bool {
        self.title_page().is_some_and(TitlePage::has_markdown)
    }

    pub fn title_page(&self) -> Option<&TitlePage> {
        self.prose_declarations.iter().rev().find_map(|it| {
            if let ProseSetting::TitlePage(page) = &it.told {
                Some(page)
            } else {
                None
            }
        })
    }
}
