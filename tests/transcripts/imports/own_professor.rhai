class("professor");
