// Markdown, drawn from its tokens and never as HTML, so that a stranger's text can hold no markup or script.

import type { MarkedToken, Token, Tokens } from "marked";
import type { ComponentChildren } from "preact";
import "./markdown.css";

export interface MarkdownSetting {
  /** For every heading, whatever its own level. */
  Heading: "h2" | "h4";
  drawCode: (block: Tokens.Code) => ComponentChildren;
  /** An image that has no address is shown as its description. */
  addressOf?: (path: string) => string | undefined;
}

/** Its styles are those of the class `prose`. */
export function Markdown({ tokens = [], setting }: { tokens?: Token[]; setting: MarkdownSetting }) {
  return <>{(tokens as MarkedToken[]).map((token) => draw(token, setting))}</>;
}

function draw(token: MarkedToken, setting: MarkdownSetting): ComponentChildren {
  const inside = ({ tokens }: { tokens?: Token[] }) => <Markdown tokens={tokens} setting={setting} />;
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "text":
      return token.tokens ? inside(token) : withEntitiesRead(token.text);
    case "escape":
      return token.text;
    case "heading":
      return <setting.Heading>{inside(token)}</setting.Heading>;
    case "paragraph":
      return <p>{inside(token)}</p>;
    case "blockquote":
      return <blockquote>{inside(token)}</blockquote>;
    case "em":
      return <em>{inside(token)}</em>;
    case "strong":
      return <strong>{inside(token)}</strong>;
    case "del":
      return <del>{inside(token)}</del>;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return setting.drawCode(token);
    case "list": {
      const items = token.items.map((it) => <li>{inside(it)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return (
        <table>
          <thead>
            <tr>
              {token.header.map((it) => (
                <th>{inside(it)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {token.rows.map((row) => (
              <tr>
                {row.map((it) => (
                  <td>{inside(it)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case "link":
      if (!/^(https?|mailto):/i.test(token.href)) return inside(token);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {inside(token)}
        </a>
      );
    case "image": {
      const address = setting.addressOf?.(token.href);
      return address ? <img src={address} alt={token.text} /> : token.text;
    }
    case "html":
      return token.block ? <p>{token.raw}</p> : token.raw;
    default:
      return token.raw;
  }
}

function withEntitiesRead(text: string): string {
  return text.replaceAll(/&#?\w+;/g, (it) => new DOMParser().parseFromString(it, "text/html").body.textContent || " ");
}
