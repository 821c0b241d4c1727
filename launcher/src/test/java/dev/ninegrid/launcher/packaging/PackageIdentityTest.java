package dev.ninegrid.launcher.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageIdentityTest {
    private static PackageIdentity titled(String title) {
        return new PackageIdentity("moon-farm", title, "0.3-beta");
    }

    @Test
    void appIsNamedAfterWhatIsSafeOfItsTitle() {
        assertEquals("Ada's Moon & Farm", titled("Ada's \"Moon\" & Farm!").appName(BuildPlatform.MAC));
        assertEquals("Adas Moon", titled("Ada's Moon").appName(BuildPlatform.LINUX));
        assertEquals("etc passwd", titled("../etc/passwd").appName());
        assertEquals("APPDIR", titled("-$APPDIR.").appName());
        assertEquals("moon-farm", titled("NUL").appName());
        assertEquals("moon-farm", titled("???").appName());
        assertEquals("moon-farm", titled("月亮 农场").appFolder());
    }

    @Test
    void gamesInstallBesideEachOtherAndNinegrid() {
        var other = new PackageIdentity("git", "Ninegrid", "1");
        List<PackageIdentity> all = List.of(titled("Ninegrid"), other, PackageIdentity.ninegrid());

        assertEquals(
                3, all.stream().map(PackageIdentity::upgradeCode).distinct().count());
        assertEquals(3, all.stream().map(PackageIdentity::bundleId).distinct().count());
        assertEquals("git-game", other.debianName());
        assertEquals(titled("Old title").upgradeCode(), titled("New title").upgradeCode());
    }

    @Test
    void installersGetThreeNumbers() {
        assertEquals("0.3.0", titled("").numericVersion(BuildPlatform.WINDOWS));
        assertEquals("1.3.0", titled("").numericVersion(BuildPlatform.MAC));
    }

    @Test
    void titleStaysTextInEveryFormat(@TempDir Path folder) throws IOException {
        var templates = new Templates(titled("月 'a' 100% \\n @COMMAND@\nExec=x"));

        assertTrue(Files.readAllLines(templates.with("EXECUTABLE", "x").write("deb/game.desktop", folder.resolve("a")))
                .contains("Name=月 'a' 100% \\\\n @COMMAND@ Exec=x"));
        assertTrue(Files.readAllLines(templates.write("server/ninegrid.service", folder.resolve("b")))
                .contains("Description=月 'a' 100%% \\n @COMMAND@ Exec=x server"));
        assertTrue(Files.readString(templates.write("launchers/ninegrid", folder.resolve("c")))
                .contains("problem='月 '\\''a'\\'' 100% \\n @COMMAND@ Exec=x'\" needs"));
    }

    @Test
    void appKeepsOnlyItsOwnSystemsNativeLibraries() {
        List<String> all = List.of(
                "glass.dll",
                "libglass.so",
                "META-INF/native/libnetty_tcnative_linux_x86_64.so",
                "META-INF/native/libnetty_tcnative_linux_aarch_64.so",
                "org/sqlite/native/Linux/aarch64/libsqlitejdbc.so",
                "org/sqlite/native/Linux-Musl/aarch64/libsqlitejdbc.so",
                "org/sqlite/native/Windows/x86_64/sqlitejdbc.dll");

        assertEquals(
                List.of(all.get(0), all.get(6)),
                all.stream()
                        .filter(EngineJar.foreignNatives(BuildPlatform.WINDOWS, false)
                                .negate())
                        .toList());
        assertEquals(
                List.of(all.get(1), all.get(3), all.get(4)),
                all.stream()
                        .filter(EngineJar.foreignNatives(BuildPlatform.LINUX, true)
                                .negate())
                        .toList());
    }
}
