import type { ResearchSubject } from "@ideasmith/protocol";

export function describeSubject(subject: ResearchSubject): string {
  if ("idea" in subject) return `A founder's idea: ${subject.idea}`;
  const { product, portfolio, rivals, focus, themes } = subject;
  const lists = {
    "Its stack": product?.stack,
    "The team's products": portfolio,
    Rivals: rivals,
    Focus: focus,
    Themes: themes,
  };
  return [
    product ? `Features for the product ${product.name}. ${product.description}` : "Ideas for a new product.",
    ...Object.entries(lists).flatMap(([label, items]) => (items?.length ? `${label}: ${items.join("; ")}` : [])),
  ].join("\n");
}
