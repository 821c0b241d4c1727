package dev.ninegrid.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThirdPartyNoticesTest {
    private final Checkout checkout = new Checkout(Path.of(".."));

    @Test
    void tableNamesExactlyWhatIsShippedAndTheFullTextHasTheJarsOwnNotices() throws IOException {
        var notices = new ThirdPartyNotices(checkout);

        assertEquals(List.of(), notices.faults());
        assertTrue(notices.fullText().contains("META-INF/NOTICE in org.apache.pekko:pekko-actor_2.13"));
    }

    @Test
    void libraryThatComesOrGoesIsNoticed() throws IOException {
        var libraries = new ArrayList<>(ThirdPartyLibrary.shipped(checkout));
        libraries.removeIf(library -> library.group().equals("info.picocli"));
        libraries.add(new ThirdPartyLibrary("org.example", "new", "1", Path.of("new.jar")));

        assertEquals(
                List.of(
                        "org.example:new is shipped. Add it to THIRD-PARTY-NOTICES.md.",
                        "info.picocli is not shipped. Remove it from THIRD-PARTY-NOTICES.md."),
                new ThirdPartyNotices(checkout, libraries).faults());
    }
}
