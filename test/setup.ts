import fc from "fast-check";

// The SDKs read these by themselves, and no test may use a developer's own account.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|OPENAI)_/.test(name)) delete process.env[name];
}

fc.configureGlobal({ seed: 20261225, numRuns: 300 });
