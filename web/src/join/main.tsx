// Starts the page of a player in a served world.

import { effect } from "@preact/signals";
import { render } from "preact";
import "../theme.css";
import { stopKeepingForOffline } from "../offline/registration";
import { stayAboveKeyboard } from "../player/keyboard";
import { Page } from "./page";
import { connection, secrets } from "./state";

connection.resume(secrets.token);
effect(() => void (document.title = connection.welcome.value?.title ?? "askworld"));
stayAboveKeyboard();
document.body.replaceChildren();
render(<Page />, document.body);
void stopKeepingForOffline();
