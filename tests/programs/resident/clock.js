// Works until its process has used 300 ms.
let result = "no time left";
while (process.cpuUsage().user < 300_000) result = "worked";
console.log(result);
