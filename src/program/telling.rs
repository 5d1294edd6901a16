//! How a world has asked to be told.

use std::rc::Rc;

use rhai::Map;

use super::Program;
use crate::kit::Template;
use crate::report::Location;
use crate::world::Text;

pub struct Telling {
    pub told: Told,
    pub location: Location,
}

pub enum Told {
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

    pub fn has_taps(&self) -> Option<bool> {
        self.facts.get("taps")?.as_bool().ok()
    }
}

impl Program {
    pub fn tell(&mut self, telling: Telling) {
        self.tellings.push_back(Rc::new(telling));
        self.settle_voice();
    }

    /// Every `say` asks for the voice, so it is kept at hand.
    pub(super) fn settle_voice(&mut self) {
        let voice = |it: &Rc<Telling>| if let Told::Voice(voice) = &it.told { Some(voice.clone()) } else { None };
        self.voice = self.tellings.iter().rev().find_map(voice);
    }

    pub fn voice(&self) -> Option<&Text> {
        self.voice.as_ref()
    }

    pub fn title_page(&self) -> Option<&TitlePage> {
        self.tellings.iter().rev().find_map(|it| if let Told::TitlePage(page) = &it.told { Some(page) } else { None })
    }
}
