// Prints the public API of the built package for `.ci/snapshot.py`: a line for each export, and for each of its members.

import { fileURLToPath } from "node:url";
import ts from "typescript";

const entries = ["index", "levels"].map((name) => [
  name,
  fileURLToPath(new URL(`../dist/${name}.d.ts`, import.meta.url)),
]);
const options = { module: ts.ModuleKind.NodeNext, types: [] };
const program = ts.createProgram(
  entries.map(([, path]) => path),
  options,
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });
const text = (node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ");
const isPrivate = (member) => member.name && ts.isPrivateIdentifier(member.name);

function* lines(declaration) {
  if (!ts.isClassDeclaration(declaration) && !ts.isInterfaceDeclaration(declaration)) return yield text(declaration);
  yield text(declaration).split(" {")[0];
  yield* declaration.members.filter((member) => !isPrivate(member)).map(text);
}

for (const [entry, path] of entries) {
  for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))) {
    const { declarations } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const line of declarations.flatMap((declaration) => [...lines(declaration)])) {
      console.log(`${entry} ${symbol.name}: ${line}`);
    }
  }
}
