package dev.ninegrid.game.sound;

/**
 * Walks a Vorbis setup header as far as its residues, and limits the sizes in it. The decoder allocates whatever a
 * header asks for, so a few bytes could otherwise claim gigabytes. The limits are well above what encoders write.
 */
final class VorbisSetupCheck {
    private static final int SIGNATURE_BITS = 56;
    private static final int CODEBOOK_SYNC = 0x564342;
    private static final int MAX_BOOK_ENTRIES = 1 << 14;
    private static final int MAX_TOTAL_ENTRIES = 1 << 17;
    private static final int MAX_DIMENSIONS = 32;
    private static final int MAX_RESIDUE_END = 1 << 16;
    private static final int MAX_RESIDUE_CLASS_WORDS = 1 << 14;

    private final byte[] header;
    private int bit = SIGNATURE_BITS;
    private int totalEntries;

    private VorbisSetupCheck(byte[] header) {
        this.header = header;
    }

    static void check(byte[] header) throws SoundFormatException {
        new VorbisSetupCheck(header).walk();
    }

    private void walk() throws SoundFormatException {
        var dimensions = new int[read(8) + 1];
        for (int book = 0; book < dimensions.length; book++) {
            dimensions[book] = codebook();
        }
        // Time-domain transforms, which the format reserves.
        skip((read(6) + 1) * 16);
        for (int floors = read(6) + 1; floors > 0; floors--) {
            floor();
        }
        for (int residues = read(6) + 1; residues > 0; residues--) {
            residue(dimensions);
        }
    }

    /** Returns the codebook's number of dimensions. */
    private int codebook() throws SoundFormatException {
        require(read(24) == CODEBOOK_SYNC);
        int dimensions = read(16);
        int entries = read(24);
        totalEntries += entries;
        require(dimensions >= 1 && dimensions <= MAX_DIMENSIONS);
        require(entries <= MAX_BOOK_ENTRIES && totalEntries <= MAX_TOTAL_ENTRIES);
        codewordLengths(entries);
        int lookupType = read(4);
        if (lookupType == 1) {
            skip(64);
            int valueBits = read(4) + 1;
            int values = 0;
            while (Math.pow(values + 1, dimensions) <= entries) {
                values++;
            }
            skip(1 + values * valueBits);
        } else {
            requireSupported(lookupType == 0);
        }
        return dimensions;
    }

    private void codewordLengths(int entries) throws SoundFormatException {
        boolean ordered = read(1) == 1;
        if (ordered) {
            int length = read(5) + 1;
            for (int left = entries; left > 0; length++) {
                require(length <= Integer.SIZE);
                left -= read(Integer.SIZE - Integer.numberOfLeadingZeros(left));
            }
        } else if (read(1) == 1) {
            for (int entry = 0; entry < entries; entry++) {
                skip(read(1) * 5);
            }
        } else {
            skip(entries * 5);
        }
    }

    private void floor() throws SoundFormatException {
        requireSupported(read(16) == 1);
        var partitionClasses = new int[read(5)];
        int classes = 0;
        for (int partition = 0; partition < partitionClasses.length; partition++) {
            partitionClasses[partition] = read(4);
            classes = Math.max(classes, partitionClasses[partition] + 1);
        }
        var classDimensions = new int[classes];
        for (int index = 0; index < classes; index++) {
            classDimensions[index] = read(3) + 1;
            int subclassBits = read(2);
            skip((subclassBits == 0 ? 0 : 8) + (8 << subclassBits));
        }
        skip(2);
        int rangeBits = read(4);
        for (int partitionClass : partitionClasses) {
            skip(classDimensions[partitionClass] * rangeBits);
        }
    }

    private void residue(int[] bookDimensions) throws SoundFormatException {
        requireSupported(read(16) != 0);
        skip(24);
        require(read(24) <= MAX_RESIDUE_END);
        skip(24);
        int classes = read(6) + 1;
        int classBook = read(8);
        require(classBook < bookDimensions.length
                && Math.pow(classes, bookDimensions[classBook]) <= MAX_RESIDUE_CLASS_WORDS);
        int books = 0;
        for (int index = 0; index < classes; index++) {
            books += Integer.bitCount(read(3));
            books += read(1) == 1 ? Integer.bitCount(read(5)) : 0;
        }
        skip(books * 8);
    }

    /** Vorbis packs values from the least significant bit of each byte. */
    private int read(int bits) throws SoundFormatException {
        require(bit + bits <= header.length * 8);
        int value = 0;
        for (int index = 0; index < bits; index++, bit++) {
            value |= ((header[bit >> 3] >> (bit & 7)) & 1) << index;
        }
        return value;
    }

    private void skip(int bits) {
        bit += bits;
    }

    private static void require(boolean valid) throws SoundFormatException {
        if (!valid) {
            throw SoundFormatException.damaged("its Vorbis setup header is malformed or past the limits");
        }
    }

    private static void requireSupported(boolean supported) throws SoundFormatException {
        if (!supported) {
            throw new SoundFormatException(
                    "uses a part of Vorbis that only early encoders wrote. Export it again with a current one.");
        }
    }
}
