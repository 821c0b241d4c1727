package dev.ninegrid.launcher.windows;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.UserPrincipal;
import java.util.EnumSet;
import java.util.List;

/**
 * JavaFX, SQLite and Netty unpack their DLLs below the user's folder, and Java cannot load a DLL whose path is outside
 * the system's code page. For such a user, as one with a Chinese name on an English Windows, they go to a private
 * folder in {@code %ProgramData%}.
 */
public final class NativeLibraryFolder {
    private static final List<String> PROPERTIES = List.of("org.sqlite.tmpdir", "io.netty.native.workdir");

    private NativeLibraryFolder() {}

    public static void chooseIfNeeded() {
        String home = System.getProperty("user.home");
        String shared = System.getenv("ProgramData");
        try {
            // The temporary folder may be given by its short name, which Java expands before it loads a DLL.
            String usual = home + Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
            if (shared == null
                    || Charset.forName(System.getProperty("sun.jnu.encoding"))
                            .newEncoder()
                            .canEncode(usual)) {
                return;
            }
            Path folder = Path.of(shared, "Ninegrid-" + Integer.toHexString(home.hashCode()));
            createPrivate(folder);
            PROPERTIES.forEach(name -> System.getProperties().putIfAbsent(name, folder.toString()));
            System.getProperties()
                    .putIfAbsent("javafx.cachedir", folder.resolve("javafx").toString());
        } catch (IOException | IllegalArgumentException failure) {
            System.err.println("Found no folder for native libraries, so they may fail to load: " + failure);
        }
    }

    /** Every user may create folders there, and whoever could write to this one could run code as this user. */
    private static void createPrivate(Path folder) throws IOException {
        UserPrincipal self = ownerOfNewFiles();
        try {
            Files.createDirectory(folder, new OwnerOnly(self));
        } catch (FileAlreadyExistsException earlier) {
            if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(self)) {
                throw new IOException(folder + " belongs to another user. Have an administrator delete it.", earlier);
            }
        }
    }

    private static UserPrincipal ownerOfNewFiles() throws IOException {
        Path probe = Files.createTempFile("ninegrid", null);
        try {
            return Files.getOwner(probe);
        } finally {
            Files.delete(probe);
        }
    }

    private record OwnerOnly(UserPrincipal owner) implements FileAttribute<List<AclEntry>> {
        @Override
        public String name() {
            return "acl:acl";
        }

        @Override
        public List<AclEntry> value() {
            return List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(owner)
                    .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                    .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                    .build());
        }
    }
}
