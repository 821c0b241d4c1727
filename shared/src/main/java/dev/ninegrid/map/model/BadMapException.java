package dev.ninegrid.map.model;

/** Carries a finished message from deep in a reader to the API, where it becomes a checked exception. */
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
