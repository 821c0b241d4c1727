package dev.ninegrid.map.model;

/** Counts one quantity over all of a map's files, and rejects the map as soon as the count exceeds its limit. */
public final class LimitCounter {
    private final long limit;
    private final String what;
    private final String remedy;
    private long used;

    public LimitCounter(long limit, String what, String remedy) {
        this.limit = limit;
        this.what = what;
        this.remedy = remedy;
    }

    public void add(long amount, String place) {
        used += amount;
        if (used > limit) {
            throw new BadMapException(
                    place,
                    "the map has more than " + MapText.count(limit) + " " + what + ", which is the limit. " + remedy);
        }
    }
}
