package dev.ninegrid.launcher.maps;

import dev.ninegrid.text.UntrustedText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a table with four columns of numbers, as a person or a spreadsheet saves it. */
final class NumberTableReader {
    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final List<Integer> DEFAULT_ORDER = List.of(0, 1, 2, 3);
    private static final int MAX_COLUMNS = 256;
    private static final int MAX_LINES_ABOVE_HEADER = 100;
    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][-+]?[0-9]+)?");
    private static final Pattern HEADER = Pattern.compile("[\"#]*+ *+\\p{L}.*");

    private static final Map<String, String> ABBREVIATIONS = Map.of("w", "width", "h", "height");

    /** In order of preference. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', ' ');

    private final List<String> columns;
    private final String flag;

    /** Makes a value from a row's numbers, which are in the order of the reader's columns. */
    interface RowParser<T> {
        /** Throws an {@link IllegalArgumentException} for invalid numbers, to which the reader adds file and line. */
        T parse(double[] numbers);
    }

    /**
     * How the rows are written.
     *
     * @param firstLine the index of the first line that may hold a row
     * @param order where each of the four columns is
     * @param width how many columns the header names
     */
    private record ColumnLayout(int firstLine, char separator, List<Integer> order, int width) {
        static ColumnLayout unnamed(int firstLine, char separator) {
            return new ColumnLayout(firstLine, separator, DEFAULT_ORDER, DEFAULT_ORDER.size());
        }
    }

    /** Takes the names of the four columns in lower case, and the flag with which the user gives the file. */
    NumberTableReader(List<String> columns, String flag) {
        this.columns = columns;
        this.flag = flag;
    }

    <T> List<T> read(Path file, RowParser<T> parser) throws IOException {
        String text = textOf(file);
        ColumnLayout layout =
                layoutOf(text.lines().limit(MAX_LINES_ABOVE_HEADER + 1).toList());
        var rows = new ArrayList<T>();
        int number = layout.firstLine();
        for (String line : (Iterable<String>) text.lines().skip(number)::iterator) {
            number++;
            if (!isEmpty(line)) {
                String place = file + ", line " + number;
                try {
                    rows.add(parser.parse(numbersOf(line, layout, place)));
                } catch (IllegalArgumentException invalid) {
                    throw new IOException(place + ": " + invalid.getMessage(), invalid);
                }
            }
        }
        return rows;
    }

    private String textOf(Path file) throws IOException {
        byte[] bytes;
        try (InputStream in = new FileInputStream(file.toFile())) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new IOException("Cannot read " + e.getMessage() + ". Check the path given to " + flag + ".", e);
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
    private ColumnLayout layoutOf(List<String> lines) {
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
                        .map(name -> ABBREVIATIONS.getOrDefault(name, name))
                        .toList();
                if (names.containsAll(columns)) {
                    return new ColumnLayout(
                            index + 1,
                            separator,
                            columns.stream().map(names::indexOf).toList(),
                            names.size());
                }
                if (cells.size() >= columns.size()
                        && cells.subList(0, columns.size()).stream().allMatch(NUMBER.asMatchPredicate())) {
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
    private char separatorOf(String line, ColumnLayout layout) {
        if (layout.separator() != '\t' && layout.separator() != ' ') {
            return layout.separator();
        }
        return line.stripTrailing().chars().filter(c -> c == '\t').count() >= columns.size() - 1 ? '\t' : ' ';
    }

    private double[] numbersOf(String line, ColumnLayout layout, String place) throws IOException {
        char separator = separatorOf(line, layout);
        List<String> cells = cells(line, separator);
        boolean mayHaveShifted = separator != '\t'
                && cells.stream().skip(layout.width()).anyMatch(cell -> !cell.isEmpty())
                && layout.order().stream().anyMatch(index -> index >= columns.size());
        if (mayHaveShifted) {
            throw new IOException(
                    "%s has %d cells, but the header names %d. Put tabs between the columns, or double quotes around a label."
                            .formatted(place, cells.size(), layout.width()));
        }
        double[] numbers = new double[columns.size()];
        for (int column = 0; column < numbers.length; column++) {
            int index = layout.order().get(column);
            String cell = index < cells.size() ? cells.get(index) : "";
            if (!NUMBER.matcher(cell).matches()) {
                throw new IOException("%s: %s is %s. %s"
                        .formatted(
                                place,
                                columns.get(column),
                                cell.isEmpty() ? "missing" : "'" + UntrustedText.excerpt(cell) + "', not a number",
                                remedyFor(line)));
            }
            numbers[column] = Double.parseDouble(cell);
        }
        return numbers;
    }

    private static String remedyFor(String line) {
        return line.chars().filter(c -> c == '"').count() % 2 == 1
                ? "The line has an unpaired quote. If a label holds a line break, remove the break."
                : "Give four numbers such as 12.5, with tabs between them.";
    }
}
