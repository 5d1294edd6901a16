import "first";
import "second";
import "first.rhai";
