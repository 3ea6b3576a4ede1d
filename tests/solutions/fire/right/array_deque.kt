data class Step(val r: Int, val c: Int, val time: Int, val isFire: Boolean)

fun main() {
    val reader = System.`in`.bufferedReader()
    val (rows, cols) = reader.readLine().split(" ").map { it.toInt() }
    val maze = Array(rows) { reader.readLine().toCharArray() }
    val queue = java.util.ArrayDeque<Step>()
    for (r in 0 until rows) {
        for (c in 0 until cols) {
            when (maze[r][c]) {
                'F' -> queue.addFirst(Step(r, c, 0, true))
                'J' -> queue.addLast(Step(r, c, 0, false))
            }
        }
    }
    val dr = intArrayOf(1, -1, 0, 0)
    val dc = intArrayOf(0, 0, 1, -1)
    while (queue.isNotEmpty()) {
        val now = queue.poll()
        for (d in 0..3) {
            val r = now.r + dr[d]
            val c = now.c + dc[d]
            if (r !in 0 until rows || c !in 0 until cols) {
                if (!now.isFire) {
                    println(now.time + 1)
                    return
                }
            } else if (maze[r][c] == '.') {
                maze[r][c] = '#'
                queue.addLast(Step(r, c, now.time + 1, now.isFire))
            }
        }
    }
    println("IMPOSSIBLE")
}
