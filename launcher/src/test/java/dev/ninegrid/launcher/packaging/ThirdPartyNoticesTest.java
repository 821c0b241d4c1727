package dev.ninegrid.launcher.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ThirdPartyNoticesTest {
    private static final Pattern NAMED = Pattern.compile("`([a-z][\\w.-]*(?::[\\w.-]+)?)` *[,|]");

    @Test
    void tableNamesExactlyWhatIsShipped() throws IOException {
        List<String> named = NAMED.matcher(Templates.read(ThirdPartyNotices.TABLE))
                .results()
                .map(name -> name.group(1) + ":")
                .toList();
        List<String> shipped = ThirdPartyNotices.libraries();

        assertEquals(
                List.of(),
                shipped.stream()
                        .filter(library -> named.stream().noneMatch(library::startsWith))
                        .toList(),
                "Shipped, but not in " + ThirdPartyNotices.TABLE);
        assertEquals(
                List.of(),
                named.stream()
                        .filter(name -> shipped.stream().noneMatch(library -> library.startsWith(name)))
                        .toList(),
                "Not shipped, but in " + ThirdPartyNotices.TABLE);
    }

    @Test
    void shippedLicenceIsTheRepositorys() throws IOException {
        assertEquals(Files.readString(Path.of("../LICENSE")), Templates.read("legal/licenses/Ninegrid.txt"));
    }
}
