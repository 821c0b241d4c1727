package dev.ninegrid.game.sound;

/** A sound file cannot be used. The message gives the cause and the remedy, worded to follow the file's name. */
public final class SoundFormatException extends Exception {
    private static final long serialVersionUID = 1;

    SoundFormatException(String message) {
        super(message);
    }

    static SoundFormatException unsupported(String what) {
        return new SoundFormatException(
                "is " + what + ", which is not supported. Export it as Ogg Vorbis, or as an uncompressed WAV file.");
    }

    static SoundFormatException truncated() {
        return new SoundFormatException("is cut short. Copy or export it again.");
    }

    static SoundFormatException damaged(String fault) {
        return new SoundFormatException("is damaged: " + fault + ". Copy or export it again.");
    }
}
