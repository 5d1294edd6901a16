/// A help comment where Rhai allows none.
class("lamp");
