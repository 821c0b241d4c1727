package dev.ninegrid.launcher.maps;

import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Position;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a table of path queries, as a person or a spreadsheet saves it. */
final class PathQueryReader {
    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final List<String> COLUMNS = List.of("sx", "sy", "gx", "gy");
    private static final List<Integer> DEFAULT_ORDER = List.of(0, 1, 2, 3);
    private static final int MAX_COLUMNS = 256;
    private static final int MAX_LINES_ABOVE_HEADER = 100;
    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][-+]?[0-9]+)?");
    private static final Pattern HEADER = Pattern.compile("[\"#]*+ *+\\p{L}.*");

    /** In order of preference. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', ' ');

    record PathQuery(Position start, Position goal) {}

    /**
     * How the rows are written.
     *
     * @param firstLine the index of the first line that may hold a query
     * @param order where each of the four columns is
     * @param width how many columns the header names
     */
    private record ColumnLayout(int firstLine, char separator, List<Integer> order, int width) {
        static ColumnLayout unnamed(int firstLine, char separator) {
            return new ColumnLayout(firstLine, separator, DEFAULT_ORDER, COLUMNS.size());
        }
    }

    private PathQueryReader() {}

    static List<PathQuery> read(Path file) throws IOException {
        String text = textOf(file);
        ColumnLayout layout =
                layoutOf(text.lines().limit(MAX_LINES_ABOVE_HEADER + 1).toList());
        var queries = new ArrayList<PathQuery>();
        int number = layout.firstLine();
        for (String line : (Iterable<String>) text.lines().skip(number)::iterator) {
            number++;
            if (!isEmpty(line)) {
                queries.add(parse(line, layout, file + ", line " + number));
            }
        }
        return queries;
    }

    private static String textOf(Path file) throws IOException {
        byte[] bytes;
        try (InputStream in = new FileInputStream(file.toFile())) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new IOException("Cannot read " + e.getMessage() + ". Check the path given to --queries.", e);
        }
        if (bytes.length > MAX_BYTES) {
            throw new IOException(file + " is larger than " + (MAX_BYTES >> 20) + " MB. Split it.");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new IOException(file + " is not UTF-8 text. Save it as UTF-8, with tabs between the columns.");
        }
        return text.replace('\u00A0', ' ').replace("\uFEFF", "");
    }

    private static boolean isEmpty(String line) {
        return UntrustedText.clean(line).chars().allMatch(c -> " ;,\"".indexOf(c) >= 0);
    }

    /** From the header that names all four columns, or else from the first row of numbers. */
    private static ColumnLayout layoutOf(List<String> lines) {
        int first = 0;
        while (first < lines.size() && isEmpty(lines.get(first))) {
            first++;
        }
        boolean headed = first < lines.size()
                && HEADER.matcher(UntrustedText.clean(lines.get(first))).matches();
        int firstUnnamed = headed ? first + 1 : first;
        for (int index = first; index < lines.size(); index++) {
            for (char separator : SEPARATORS) {
                List<String> cells = cells(lines.get(index).replaceFirst("^ *#+ +", ""), separator);
                List<String> names = cells.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("\\W", ""))
                        .toList();
                if (names.containsAll(COLUMNS)) {
                    return new ColumnLayout(
                            index + 1,
                            separator,
                            COLUMNS.stream().map(names::indexOf).toList(),
                            names.size());
                }
                if (cells.size() >= COLUMNS.size()
                        && cells.subList(0, COLUMNS.size()).stream().allMatch(NUMBER.asMatchPredicate())) {
                    return ColumnLayout.unnamed(firstUnnamed, separator);
                }
            }
        }
        return ColumnLayout.unnamed(firstUnnamed, '\t');
    }

    /**
     * Splits a row into cells. A cell in double quotes may contain the separator. Two adjacent separators enclose an
     * empty cell, unless they are spaces. If the separator is a space, tabs separate cells too.
     */
    private static List<String> cells(String line, char separator) {
        var cells = new ArrayList<String>();
        String row = separator == ' ' ? line.replace('\t', ' ') : line;
        for (int start = 0; start <= row.length() && cells.size() < MAX_COLUMNS; ) {
            int end = row.indexOf(separator, row.startsWith("\"", start) ? closingQuote(row, start) : start);
            end = end < 0 ? row.length() : end;
            if (end > start || separator != ' ') {
                cells.add(UntrustedText.clean(row.substring(start, end).replace("\"", "")));
            }
            start = end + 1;
        }
        return cells;
    }

    /** Two quotes in a row stand for one. A quote that is never closed is an ordinary character. */
    private static int closingQuote(String row, int opening) {
        int quote = row.indexOf('"', opening + 1);
        while (quote >= 0 && row.startsWith("\"", quote + 1)) {
            quote = row.indexOf('"', quote + 2);
        }
        return quote < 0 ? opening : quote;
    }

    /** A typed table may have tabs in one row and spaces in the next. Three tabs are enough for all four columns. */
    private static char separatorOf(String line, ColumnLayout layout) {
        if (layout.separator() != '\t' && layout.separator() != ' ') {
            return layout.separator();
        }
        return line.stripTrailing().chars().filter(c -> c == '\t').count() >= COLUMNS.size() - 1 ? '\t' : ' ';
    }

    private static PathQuery parse(String line, ColumnLayout layout, String place) throws IOException {
        char separator = separatorOf(line, layout);
        List<String> cells = cells(line, separator);
        boolean mayHaveShifted = separator != '\t'
                && cells.stream().skip(layout.width()).anyMatch(cell -> !cell.isEmpty())
                && layout.order().stream().anyMatch(index -> index >= COLUMNS.size());
        if (mayHaveShifted) {
            throw new IOException(
                    "%s has %d cells, but the header names %d. Put tabs between the columns, or double quotes around a label."
                            .formatted(place, cells.size(), layout.width()));
        }
        double[] tiles = new double[COLUMNS.size()];
        for (int column = 0; column < tiles.length; column++) {
            int index = layout.order().get(column);
            String cell = index < cells.size() ? cells.get(index) : "";
            if (!NUMBER.matcher(cell).matches()) {
                throw new IOException("%s: %s is %s. %s"
                        .formatted(
                                place,
                                COLUMNS.get(column),
                                cell.isEmpty() ? "missing" : "'" + UntrustedText.excerpt(cell) + "', not a number",
                                remedyFor(line)));
            }
            tiles[column] = Double.parseDouble(cell);
        }
        return new PathQuery(Position.ofTiles(tiles[0], tiles[1]), Position.ofTiles(tiles[2], tiles[3]));
    }

    private static String remedyFor(String line) {
        return line.chars().filter(c -> c == '"').count() % 2 == 1
                ? "The line has an unpaired quote. If a label holds a line break, remove the break."
                : "Give four numbers such as 12.5, with tabs between them.";
    }
}
