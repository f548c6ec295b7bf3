import { InputName, type NumberInputs, type Numbers, type NumbersBasis, type Range } from "@ideasmith/protocol";
import { recordFor } from "../lists.ts";

type Values = Record<InputName, number>;

/** Binary fractions leave a difference this small, relative to its terms, where there is none. */
const NOISE = 1e-12;

const minus = (a: number, b: number): number => (Math.abs(a - b) <= NOISE * Math.max(a, b) ? 0 : a - b);

const margin = (at: Values): number => minus(at.price, at.costPerSale) * at.salesPerYear;
const net = (at: Values): number => minus(margin(at), at.costToWin / at.yearsKept);
const profit = (at: Values): number => minus(net(at) * at.reachable, at.fixedCosts);

const likelyValues = (inputs: NumberInputs): Values => recordFor(InputName.options, (name) => inputs[name].likely);

/** The year's profit with one input at each end of its range, and the others at likely. */
export function profitAtEnds(inputs: NumberInputs, name: InputName): Pick<Range, "low" | "high"> {
  return recordFor(["low", "high"], (end) => profit({ ...likelyValues(inputs), [name]: inputs[name][end] }));
}

function findDecidingInput(inputs: NumberInputs): InputName | null {
  let deciding = { name: null as InputName | null, swing: 0 };
  for (const name of InputName.options) {
    const { low, high } = profitAtEnds(inputs, name);
    const swing = Math.abs(minus(high, low));
    if (minus(swing, deciding.swing) > 0) deciding = { name, swing };
  }
  return deciding.name;
}

/** The value of one input at which the year's profit is 0, if a valid one gives that. */
function solveBreakEven(at: Values, name: InputName): number | null {
  const share = at.fixedCosts / at.reachable;
  const marginNeeded = share + at.costToWin / at.yearsKept;
  const solutions: Values = {
    price: at.costPerSale + marginNeeded / at.salesPerYear,
    salesPerYear: marginNeeded / minus(at.price, at.costPerSale),
    costPerSale: minus(at.price, marginNeeded / at.salesPerYear),
    costToWin: minus(margin(at), share) * at.yearsKept,
    yearsKept: at.costToWin / minus(margin(at), share),
    fixedCosts: net(at) * at.reachable,
    reachable: at.fixedCosts / net(at),
  };
  const value = solutions[name];
  const isValid = Number.isFinite(value) && (name === "yearsKept" ? value > 0 : value >= 0);
  return isValid ? Math.abs(value) : null;
}

/** Adding 0 turns a -0 into 0. */
export function workOutNumbers({ currency, inputs }: NumbersBasis): Numbers {
  const at = likelyValues(inputs);
  const decidingInput = findDecidingInput(inputs);
  return {
    currency,
    inputs,
    marginPerYear: margin(at) + 0,
    netPerYear: net(at) + 0,
    profitPerYear: profit(at) + 0,
    paybackMonths: margin(at) > 0 ? (12 * at.costToWin) / margin(at) : null,
    customersNeeded: net(at) > 0 ? Math.ceil(Number((at.fixedCosts / net(at)).toPrecision(14))) : null,
    decidingInput,
    breakEven: decidingInput && solveBreakEven(at, decidingInput),
  };
}

export const losesMoney = (numbers: Numbers | null): boolean => numbers !== null && numbers.profitPerYear < 0;
