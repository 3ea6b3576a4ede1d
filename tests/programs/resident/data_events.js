let text = "";
process.stdin.resume();
process.stdin.setEncoding("utf8");
process.stdin.on("data", (chunk) => (text += chunk)).on("end", () => console.log(text.slice(-9)));
