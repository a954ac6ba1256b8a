import { InputError } from "../../errors.js";
import { bookAnswer } from "../../render/book/answer.js";
import { planBook } from "../book/plan.js";
import { runBook } from "../book/run.js";
import { readText } from "../input/text-files.js";
import type { Invocation } from "../options.js";
import { checkOutPath } from "../output/deliver.js";
import { documentFormat, FORMATS_FOR } from "../output/formats.js";
import { isStreamed, outputOf, publish } from "../output/publish.js";

export async function bookCommand(invocation: Invocation): Promise<void> {
  const { args, options, plugins } = invocation;
  const [path] = args;
  if (args.length !== 1 || path.startsWith("--")) {
    throw new InputError(
      "book takes one file and no parameters, as in: ritual-odds book appendix.yaml --out appendix.pdf",
    );
  }
  const output = await outputOf(options, FORMATS_FOR.book);
  const plan = await planBook(await readText(path), path, invocation);
  const sources = [...plan.sources, ...plugins];
  checkOutPath(options.out, sources);
  const { pictures, takes } = documentFormat(output.format) ?? {};
  if (pictures && isStreamed(output) && plan.parts.some(({ kind }) => kind === "figure")) {
    throw new InputError(
      `in ${output.format}, a book's figures are files beside it. Name a file with --out, such as appendix.pdf or appendix.md`,
    );
  }

  const book = await runBook(plan, invocation);
  const answer = bookAnswer(book, takes?.includes("shade") ?? false);
  await publish(answer, output, { layout: { paper: book.paper }, slow: true, sources });
}
