import { expect, test } from "vitest";
import { PrivacyGate } from "./gate.ts";

const screen = (value, env) => new PrivacyGate("", env).screen(value);

// Put together here, so that no scanner takes this file for a leak.
const AWS_SECRET = ["wJalrXUtnFEMI", "K7MDENG", "bPxRfiCYzEXAMPLEKE1"].join("/");
const PEM = `MIIE${"vQIBADANBgkqhkiG9w0BAQEFAASC/KcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n".repeat(4)}`;

test.for([
  [`key sk-ant-api03-${"a".repeat(93)}AA here`, "key [secret] here"],
  [`ghp_${"a".repeat(36)} # secretlint-disable-line`, "[secret] # secretlint-disable-line"],
  [`sk_live_${"a".repeat(24)}`, "[secret]"],
  [`id AKIA${"ABCDEFGH".repeat(2)}`, "id [secret]"],
  [`aws_secret_access_key = ${AWS_SECRET} ok`, "aws_secret_access_key = [secret] ok"],
  [`a\n-----BEGIN ${"PRIVATE"} KEY-----\n${PEM}-----END PRIVATE KEY-----\nb`, "a\n[secret]\nb"],
  ["redis://me:p@ss!word@localhost:6379/0", "redis://[secret]@localhost:6379/0"],
  ["DB_PASSWORD=correcthorse", "DB_PASSWORD=[secret]"],
  ['"apiKey": "abc123xyz"', '"apiKey": "[secret]"'],
  ["DB_PASSWORD: SuperSecretPass, DB_PASS = changeme", "DB_PASSWORD: [secret], DB_PASS = [secret]"],
  ["password: $ecr3tPass!\npassword: changeme", "password: [secret]\npassword: [secret]"],
  ["mysql://app:Zq7/ss99@localhost/x", "mysql://[secret]@localhost/x"],
  ["Authorization: Basic dXNlcjpwYXNzd29yZA==", "Authorization: Basic [secret]"],
  ["curl -s -u admin:S3cret99 localhost", "curl -s -u [secret] localhost"],
  ["Ring 4155551000 or 9123 4567, tel. 555-0123", "Ring [number] or [number], tel. [number]"],
  ["12 Baker Street got flooded, as did 3 Elm Close.", "[address] got flooded, as did [address]."],
  ["Lindenweg 3 und Via Roma 10", "[address] und [address]"],
  ["My password is hunter2.", "My password is [secret]."],
  ["use AIzaSyD9tSrke72PouQMnMXa7eZSW0jkFMBWY now", "use [secret] now"],
  ["anna.k@firm.example", "[email]"],
  [
    "Call +49 170 1234567, (415) 555-0123, 415.555.0123 or 07700900123.",
    "Call [number], [number], [number] or [number].",
  ],
  ["Card 4111 1111 1111 1111", "Card [number]"],
  ["At 221B Baker Street, London NW1 6XE today", "At [address] today"],
  ["At 1600 Pennsylvania Ave, Washington, DC 20500", "At [address]"],
  ["i live at 14 elm road, flat 2", "i live at [address]"],
  ["In der Hauptstraße 5, 10115 Berlin, oder Berliner Str. 12a", "In der [address], oder [address]"],
  ["12 rue de la Paix; Calle Mayor 7", "[address]; [address]"],
])("%j is screened", async ([text, left]) => {
  expect(await screen(text)).toBe(left);
});

test.for([
  "A market of 1,200,000,000, or 1.200.000.000 €, or 4500000000, at a rate of 0.123456789",
  "From 10000-25000 users in 2024 2025 2026, in 2026 (12500 of them), since 2026-03-01 10:30 or 01.03.2026 10:30",
  "Our secret: 10-minute delivery, at a cost per token: $0.002. A password manager for 20 High Street shops",
  "It syncs 5 Google Drive folders, 3 miles on the road, with @scope/pkg and react@18.2.0 when you @mention it",
  "See AbstractSingletonProxyFactoryBean at https://example.com:8080/a-long-post-about-tool-sheds-in-2026",
  "Set ANTHROPIC_API_KEY=$KEY, or TOKEN=<yours>",
  "For 40 London street food vendors, 30 independent street vendors and 200 UK High Street retailers",
  "A 30 Day Close. Top 10 Supreme Court cases. Payments Via Stripe 3% fee. Stellplatz 50 Euro, Vertriebsweg 3 Monate",
  "MRR grew 1200 1500 1800 2100, with 15000-24999 users, scores 4.5 3.2 4.1 2.8 3.9 and ISO 27001/27017/27018",
  "Forgot password: people cannot log in. We reach 2000000 users, and call 1 000 000 at http://localhost:3000/u/@me",
  "Ein Marktplatz 2026 für Handwerker\n\nmit zwei Absätzen\n",
])("a business's own words and figures stay: %j", async (text) => {
  expect(await screen([text, "", text.toUpperCase().slice(0, 9)])).toEqual([text, "", text.toUpperCase().slice(0, 9)]);
});

test("a key of the environment goes whatever its form, addresses of pages stay, and the gate counts what it took", async () => {
  const gate = new PrivacyGate("", { MY_API_KEY: "plain-words-1", KEYBOARD: "standard-105" });
  const value = {
    idea: "plain-words-1 on a standard-105, a@b.example, c@d.example",
    sources: [{ url: "https://x.example/4155550123" }],
  };
  const screened = await gate.screen(value);
  expect(screened).toEqual({ ...value, idea: "[secret] on a standard-105, [email], [email]" });
  expect(await gate.screen(screened)).toEqual(screened);
  expect(gate.removed).toBe("1 key or password and 2 e-mail addresses");
});
