package dev.ninegrid.map.model;

/** Arithmetic on ARGB colours. */
public final class ArgbColours {
    private ArgbColours() {}

    /** Channel by channel, alpha too, as Tiled applies a tint. */
    public static int multiply(int first, int second) {
        int product = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            product |= ((((first >>> shift) & 0xFF) * ((second >>> shift) & 0xFF) + 127) / 255) << shift;
        }
        return product;
    }
}
