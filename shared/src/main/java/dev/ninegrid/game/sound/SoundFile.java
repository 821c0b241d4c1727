package dev.ninegrid.game.sound;

/** A sound file whose structure has been checked. Its content decides its format, whatever its name. */
public sealed interface SoundFile permits WavFile, VorbisFile {
    /** In frames a second. */
    int sampleRate();

    /** 1 or 2. */
    int channels();

    long frames();

    default double seconds() {
        return (double) frames() / sampleRate();
    }

    /** For a compressed file this is slow, since it builds the decoder's tables. */
    SampleReader newReader() throws SoundFormatException;

    /** The same sound uncompressed, whose readers cost almost nothing to create. */
    WavFile decompressed() throws SoundFormatException;

    /** The file without its tags, which can hold an author's name, paths on their computer and cover art. */
    byte[] withoutMetadata();
}
