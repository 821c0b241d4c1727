package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.InetSocketAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerSetupTest {
    @ParameterizedTest
    @CsvSource({"127.0.0.1, false", "::1, false", "0.0.0.0, true", "::, true", "192.0.2.1, true"})
    void everyAddressButLoopbackNeedsTls(String address, boolean tls) throws Exception {
        assertEquals(
                tls,
                new ServerSetup().address(new InetSocketAddress(address, 0)).openTls(Runnable::run) != null);
    }
}
