package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Parses XML into a tree of elements. A DOCTYPE is accepted, and nothing that it names is fetched. */
final class TiledXmlParser extends DefaultHandler2 {
    private static final Set<String> WITH_TEXT = Set.of("property", "item", "text");

    /**
     * The JDK's limits differ between its versions, and since 24 they refuse ordinary maps, as each escape such as
     * that of a quote counts as an entity. No entity can be declared here, and depth has a limit of its own. 0 is no
     * limit.
     */
    private static final Map<String, String> PARSER_LIMITS = Map.of(
            "jdk.xml.totalEntitySizeLimit", "0",
            "jdk.xml.maxGeneralEntitySizeLimit", "0",
            "jdk.xml.entityExpansionLimit", "0",
            "jdk.xml.entityReplacementLimit", "0",
            "jdk.xml.maxElementDepth", "0",
            "jdk.xml.elementAttributeLimit", "10000",
            "jdk.xml.maxXMLNameLimit", "1000");

    private final TmxElement.SourceFile file;
    private final LimitCounter values;
    private final TmxElement document;
    private final Deque<TmxElement> open = new ArrayDeque<>();
    private @Nullable Locator locator;

    private TiledXmlParser(TmxElement.SourceFile file, LimitCounter values) {
        this.file = file;
        this.values = values;
        document = new TmxElement(file, "line 1", "");
        open.push(document);
    }

    static TmxElement parse(TmxElement.SourceFile file, byte[] bytes, LimitCounter values) {
        var tree = new TiledXmlParser(file, values);
        try {
            tree.newParser().parse(new ByteArrayInputStream(bytes), tree);
        } catch (SAXException | IOException e) {
            String where = e instanceof SAXParseException at && at.getLineNumber() > 0
                    ? "line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                    : tree.line();
            throw new BadMapException(
                    file.shown() + ", " + where,
                    "the XML is damaged or cut short (" + e.getMessage()
                            + "). Correct it, or save the file again from Tiled.");
        }
        return tree.document.children.get(0);
    }

    private SAXParser newParser() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty("http://xml.org/sax/properties/declaration-handler", this);
            for (Map.Entry<String, String> limit : PARSER_LIMITS.entrySet()) {
                parser.setProperty(limit.getKey(), limit.getValue());
            }
            return parser;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("The JDK's XML parser lacks a standard feature.", e);
        }
    }

    private String line() {
        return "line " + (locator == null ? 1 : Math.max(1, locator.getLineNumber()));
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
    }

    @Override
    public void internalEntityDecl(String name, String value) {
        throw declares(name);
    }

    @Override
    public void externalEntityDecl(String name, String publicId, String systemId) {
        throw declares(name);
    }

    @Override
    public void attributeDecl(String element, String name, String type, String mode, String value) {
        throw declares(name);
    }

    private BadMapException declares(String name) {
        return new BadMapException(
                file.shown() + ", " + line(),
                "the DOCTYPE declares " + MapText.quote(name)
                        + ", and declarations are not read. Remove it, or save the file again from Tiled.");
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
        TmxElement parent = open.element();
        if (open.size() > MapLimits.NESTING) {
            throw MapFileLoader.tooDeep(file.shown() + ", " + line());
        }
        if (name.equals("tile") && holdsCells(parent)) {
            // The oldest encoding has an element for each cell. As CSV it takes a hundredth of the memory.
            String gid = attributes.getValue("gid");
            textOf(parent).append(gid == null ? "0" : gid).append(',');
            open.push(parent);
            return;
        }
        values.add(1L + attributes.getLength(), file.shown());
        var node = new TmxElement(file, line(), name);
        for (int i = 0; i < attributes.getLength(); i++) {
            node.set(attributes.getQName(i), attributes.getValue(i));
        }
        parent.children.add(node);
        open.push(node);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        open.pop();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        TmxElement node = open.element();
        if (holdsCells(node) || WITH_TEXT.contains(node.name)) {
            textOf(node).append(characters, start, length);
        }
    }

    private static boolean holdsCells(TmxElement node) {
        return node.name.equals("data") || node.name.equals("chunk");
    }

    private static StringBuilder textOf(TmxElement node) {
        if (node.text instanceof StringBuilder text) {
            return text;
        }
        var text = new StringBuilder();
        node.text = text;
        return text;
    }
}
