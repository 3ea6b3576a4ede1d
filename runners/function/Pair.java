/** Stands for JavaFX's class, which LeetCode supplies and a JDK lacks. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1L;

    Pair(K key, V value) {
        super(key, value);
    }
}
