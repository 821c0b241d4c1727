package dev.ninegrid.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictJsonReaderTest {
    @Test
    void readsMembersInOrderAfterAByteOrderMark() throws IOException {
        var reader = new StrictJsonReader("\uFEFF{\"z\": 1.50,\r\n\"a\": true, \"m\": \"text\"}\r\n");

        assertFalse(reader.isEmptyDocument());
        assertEquals(
                List.of("1.50", "true", "text"),
                List.copyOf(reader.nextMembers(reader::nextScalar).values()));
        reader.endDocument();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\n\"a\": 1,}", "{\n// no\n}", "{\n'a': 1}", "{\"a\": [\nNaN]}", "{\"a\":\n", "{}\n{}"})
    void refusesWhatIsNotStandardJsonAndNamesTheLine(String text) {
        var reader = new StrictJsonReader(text);

        assertThrows(IOException.class, () -> {
            reader.nextObject();
            reader.endDocument();
        });
        assertEquals(" near line 2", reader.nearLine());
        assertTrue(reader.lineAndColumn().startsWith("line 2, column "), reader.lineAndColumn());
    }

    @Test
    void duplicateKeyIsAnErrorInAnObjectButNotInAnElement() throws IOException {
        String text = "{\"a\": {\"b\": 1,\n\"b\": 2}}";

        var error = assertThrows(StrictJsonReader.DuplicateKeyException.class, new StrictJsonReader(text)::nextObject);
        assertEquals("\"b\" is given a second time near line 2. Keep one.", error.getMessage());
        assertEquals(
                "{\"a\":{\"b\":2}}", new StrictJsonReader(text).nextElement().toString());
    }

    @Test
    void whiteSpaceIsAnEmptyDocumentAndNoValue() throws IOException {
        assertTrue(new StrictJsonReader(" \r\n").isEmptyDocument());
        assertThrows(IOException.class, new StrictJsonReader(" \r\n")::nextElement);
    }
}
