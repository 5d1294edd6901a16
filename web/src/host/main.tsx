// Starts the host's page. It may be on a projector, so the host's key is never drawn.

import { render } from "preact";
import "../theme.css";
import { stopKeepingForOffline } from "../offline/registration";
import { keepFocusWithin } from "../parts/focus_keeper";
import { takeSecrets } from "../served/links";
import { Page } from "./page";
import { connection } from "./state";

connection.resume(takeSecrets().key);
document.body.replaceChildren();
keepFocusWithin(document.body);
render(<Page />, document.body);
void stopKeepingForOffline();
