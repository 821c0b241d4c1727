package dev.ninegrid.protocol.net;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.text.UntrustedText;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A certificate's SHA-256 fingerprint, in the format that SSH uses for keys. */
public final class Fingerprint {
    private static final String PREFIX = "SHA256:";
    private static final Pattern TYPED = Pattern.compile("(?i:SHA256:)?([A-Za-z0-9+/]{43})=?");

    private Fingerprint() {}

    public static String of(X509Certificate certificate) throws CertificateEncodingException {
        ByteString hash = ContentHash.of(ByteString.copyFrom(certificate.getEncoded()));
        return PREFIX + Base64.getEncoder().withoutPadding().encodeToString(hash.toByteArray());
    }

    /**
     * Parses and normalizes a fingerprint that a person has typed.
     *
     * @throws IllegalArgumentException with a message for that person
     */
    public static String require(String typed) {
        Matcher parts = TYPED.matcher(UntrustedText.clean(typed));
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + UntrustedText.excerpt(typed)
                    + "' is not a fingerprint. Copy the whole of the one that the server prints, from SHA256: on.");
        }
        return PREFIX + parts.group(1);
    }
}
