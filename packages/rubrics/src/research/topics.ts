import type { Topic } from "@ideasmith/protocol";
import { DIMENSIONS } from "../diagnosis/dimensions.ts";
import { SEGMENTS } from "../discovery/segments.ts";

const CUSTOMERS = { asks: "What the team's own customers ask for, complain of, do, and pay or leave for." };

const TOPICS: Record<Topic, { asks: string }> = { ...SEGMENTS, ...DIMENSIONS, customers: CUSTOMERS };

export const describeTopic = (topic: Topic): string => TOPICS[topic].asks;
