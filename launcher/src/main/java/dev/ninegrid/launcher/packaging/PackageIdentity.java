package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;

/**
 * What a product's packages are called.
 *
 * @param command small letters, digits and hyphens: the name of the scripts, the jar and the archives
 * @param title any text on one line
 */
public record PackageIdentity(String command, String title, String version) {
    /** What Debian, Windows Installer and macOS all accept, once a suffix is set apart. */
    static final Pattern VERSION = Pattern.compile(
            "(\\d{1,2}|1\\d\\d|2[0-4]\\d)(\\.(\\d{1,2}|1\\d\\d|2[0-4]\\d)(\\.\\d{1,4})?)?(-[A-Za-z0-9.-]{1,40})?");

    private static final String NINEGRID = "ninegrid";

    /** Forbidden in a file's name on some system, or special in a class path, a jar's URL or a launcher's settings. */
    private static final Pattern UNSAFE = Pattern.compile("[<>:\"/\\\\|?*$%;=!#\\p{C}\\p{Z}]+");

    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d) *(\\..*)?");
    private static final int MAX_NAME_LENGTH = 50;
    private static final int MAX_USER_LENGTH = 32;

    public PackageIdentity {
        title = title.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ").strip();
    }

    public static PackageIdentity ninegrid() {
        return new PackageIdentity(NINEGRID, "Ninegrid", EngineJar.version());
    }

    boolean isNinegrid() {
        return command.equals(NINEGRID);
    }

    String appName() {
        return appName(BuildPlatform.current());
    }

    /** The title as a file's name, for what a player double-clicks. */
    String appName(BuildPlatform platform) {
        // On Linux, jpackage's launcher passes its own path to a shell, in single quotes that it does not escape.
        String quotable = platform == BuildPlatform.LINUX ? title.replace("'", "") : title;
        String name = UNSAFE.matcher(quotable).replaceAll(" ");
        name = name.substring(
                        0, name.offsetByCodePoints(0, Math.min(MAX_NAME_LENGTH, name.codePointCount(0, name.length()))))
                .replaceAll("^[-.@ ]+|[. ]+$", "");
        boolean usable = !name.isEmpty()
                && !WINDOWS_DEVICE.matcher(name).matches()
                && !name.equalsIgnoreCase(cliName())
                && BuildPlatform.nativeCharset().newEncoder().canEncode(name);
        return usable ? name : command;
    }

    /** Java 17 cannot start from a folder whose name is outside the player's code page or locale, so this is ASCII. */
    String appFolder() {
        return US_ASCII.newEncoder().canEncode(appName()) ? appName() : command;
    }

    String cliName() {
        return command + "-cli";
    }

    String jarName() {
        return command + ".jar";
    }

    /** The suffix keeps a game called 'git' from replacing that package. */
    String debianName() {
        return isNinegrid() ? command : command + "-game";
    }

    /** The account that runs the server. */
    String serviceUser() {
        return command.substring(0, Math.min(command.length(), MAX_USER_LENGTH));
    }

    /** Windows replaces an installed app that has the same upgrade code. */
    String upgradeCode() {
        return isNinegrid()
                ? "7c0d5a0e-93f4-4b7e-9d52-6e1f0b8a39c1"
                : UUID.nameUUIDFromBytes(bundleId().getBytes(UTF_8)).toString();
    }

    String bundleId() {
        return isNinegrid() ? "dev.ninegrid" : "dev.ninegrid.game." + command;
    }

    /** Installers accept only numbers, and on macOS jpackage refuses a first number of 0. */
    String numericVersion(BuildPlatform platform) {
        String[] parts = (version.replaceFirst("-.*", "") + ".0.0").split("\\.", -1);
        int major = Integer.parseInt(parts[0]) + (platform == BuildPlatform.MAC ? 1 : 0);
        return major + "." + parts[1] + "." + parts[2];
    }
}
