const TOKEN = /\d*\.?\d+|\S/g;

/** The value of numbers joined by + - * / ^ and brackets. It is NaN for any other text. */
export function evaluate(expression: string): number {
  const tokens: string[] = expression.match(TOKEN) ?? [];
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[0] ?? "") ? tokens.shift() : undefined;

  function operand(): number {
    if (!take("(")) return Number(tokens.shift());
    const value = sum();
    return take(")") ? value : Number.NaN;
  }
  function factor(): number {
    if (take("-")) return -factor();
    const base = operand();
    return take("^") ? base ** factor() : base;
  }
  function product(): number {
    let value = factor();
    for (let sign = take("*", "/"); sign; sign = take("*", "/"))
      value = sign === "*" ? value * factor() : value / factor();
    return value;
  }
  function sum(): number {
    let value = product();
    for (let sign = take("+", "-"); sign; sign = take("+", "-")) value += sign === "+" ? product() : -product();
    return value;
  }

  const value = sum();
  return tokens.length === 0 && Number.isFinite(value) ? value : Number.NaN;
}

/** Whether a working such as "12 * 2000 - 5000 = 19000" is off by more than rounding. Words cannot be checked. */
export function isMiscalculated(working: string): boolean {
  const [first = 0, ...others] = working.split("=").map(evaluate).filter(Number.isFinite);
  const isClose = (value: number): boolean =>
    Math.abs(value - first) <= 0.05 * Math.abs(first) || (Number.isInteger(value) && Math.abs(value - first) < 1);
  return !others.every(isClose);
}
