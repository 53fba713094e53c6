import mojo from "kiln-mojo/vite";

export default { plugins: [mojo()], build: { target: "es2022" } };
