package dev.ninegrid.launcher.cli;

import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.protocol.Protocol;
import java.util.Objects;

/** The version of this build. */
public final class BuildInfo {
    private BuildInfo() {}

    public static String name() {
        String version =
                Objects.requireNonNullElse(BuildInfo.class.getPackage().getImplementationVersion(), "unpackaged");
        String engine = "Ninegrid " + version + ", protocol " + Protocol.VERSION;
        Product product = Product.current();
        return product.isNinegrid()
                ? engine
                : (product.title() + " " + product.version()).strip() + " (" + engine + ")";
    }

    /** The version with the JVM and the operating system, for bug reports. */
    public static String withPlatform() {
        return name() + ", Java " + System.getProperty("java.version") + " (" + System.getProperty("java.vm.info")
                + "), " + System.getProperty("os.name") + " on " + System.getProperty("os.arch");
    }
}
