package dev.ninegrid.map.model;

/** Carries a complete error message from inside a reader to the public API, where it becomes a checked exception. */
public final class BadMapException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadMapException(String place, String causeAndRemedy) {
        super(MapText.printable(place + ": " + causeAndRemedy));
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
