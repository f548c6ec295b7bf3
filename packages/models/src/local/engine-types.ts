/** The part of node-llama-cpp that we use. It is fetched on first use, so its own types are not at hand. */
export interface Engine {
  getLlama(options: { build: "never"; logLevel: "disabled"; maxThreads: number; progressLogs: false }): Promise<Llama>;
  resolveModelFile(
    uri: string,
    options: {
      directory: string;
      cli: false;
      download: "auto" | false;
      onProgress?: (status: { totalSize: number; downloadedSize: number }) => void;
      signal?: AbortSignal;
    },
  ): Promise<string>;
  LlamaChatSession: new (options: { contextSequence: Sequence; systemPrompt: string }) => Session;
}

export interface Llama {
  loadModel(options: { modelPath: string }): Promise<Model>;
  createGrammarForJsonSchema(schema: object): Promise<object>;
}

export interface Model {
  tokenize(text: string): number[];
  createContext(options: { contextSize: { max: number } }): Promise<{ getSequence(): Sequence }>;
}

export interface Sequence {
  contextSize: number;
  tokenMeter: { usedOutputTokens: number };
}

interface Session {
  promptWithMeta(
    prompt: string,
    options: {
      grammar: object;
      maxTokens: number;
      temperature: number;
      dryRepeatPenalty: { strength: number; lastTokens: number; sequenceBreakers: string[] };
      signal: AbortSignal;
    },
  ): Promise<{ responseText: string; stopReason: string }>;
  dispose(): void;
}
