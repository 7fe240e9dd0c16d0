export default { base: "./", server: { fs: { allow: [".", "../bindings/js"] } }, build: { target: "es2022" } };
