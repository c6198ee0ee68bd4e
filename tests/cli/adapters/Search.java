import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

/** A right solver for one query, as people write them: it never clears its static fields. */
public class Search {
    static final String[] NAMES = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
    static final boolean[][] seen = new boolean[101][101];
    static final Queue<State> queue = new ArrayDeque<>();

    static class State {
        int x, y, steps, operation;
        State before;
    }

    static String solve(int a, int b, int c) {
        queue.add(new State());
        seen[0][0] = true;
        while (!queue.isEmpty()) {
            State state = queue.remove();
            int x = state.x, y = state.y;
            if (x == c || y == c) return text(state);
            int forth = Math.min(x, b - y), back = Math.min(y, a - x);
            int[] xs = {a, x, 0, x, x - forth, x + back};
            int[] ys = {y, b, y, 0, y + forth, y - back};
            for (int operation = 0; operation < 6; operation++) {
                if (seen[xs[operation]][ys[operation]]) continue;
                State next = new State();
                next.x = xs[operation];
                next.y = ys[operation];
                next.steps = state.steps + 1;
                next.operation = operation;
                next.before = state;
                seen[next.x][next.y] = true;
                queue.add(next);
            }
        }
        return "impossible";
    }

    static String text(State last) {
        StringBuilder text = new StringBuilder();
        for (State state = last; state.before != null; state = state.before) {
            text.insert(0, NAMES[state.operation]).insert(0, '\n');
        }
        return text.insert(0, last.steps).toString();
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(solve(in.nextInt(), in.nextInt(), in.nextInt()));
    }
}
