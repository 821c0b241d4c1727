package dev.ninegrid.fx.start;

import dev.ninegrid.fx.language.Language;
import dev.ninegrid.text.ProductName;
import java.net.URL;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The title and pictures of the windows.
 *
 * @param program the running program, which errors name. It is still Ninegrid while a game is played from its folder
 * @param translations of the title, by language tag
 * @param backdrop returns the PNG behind the start screen, and may be slow. Null for Ninegrid's own start screen
 */
public record Branding(
        ProductName program,
        String originalTitle,
        Map<String, String> translations,
        URL icon,
        @Nullable Callable<byte[]> backdrop) {
    public static final Branding NINEGRID = new Branding(
            ProductName.NINEGRID,
            ProductName.NINEGRID.title(),
            Map.of(),
            Objects.requireNonNull(Branding.class.getResource("icon.png")),
            null);

    /** In the current language. */
    public String title() {
        return translations.getOrDefault(Language.current().tag(), originalTitle);
    }

    /** Puts the program's names into a translated message of the engine. */
    public String nameIn(String message) {
        return (program.title().equals(originalTitle) ? new ProductName(title(), program.command()) : program)
                .applyTo(message);
    }
}
