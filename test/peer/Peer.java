import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;

/**
 * Times CoreNLP on the texts of standard input, which NULs part, on every core. An argument is a
 * property or a properties file in the jars, and the later one wins. Prints the warm time, in JSON.
 */
class Peer {
  public static void main(String[] arguments) throws Exception {
    Properties properties = new Properties();
    for (String argument : arguments) {
      if (argument.contains("=")) {
        properties.load(new StringReader(argument));
      } else {
        byte[] file = ClassLoader.getSystemResourceAsStream(argument).readAllBytes();
        properties.load(new StringReader(new String(file, StandardCharsets.UTF_8)));
      }
    }
    StanfordCoreNLP pipeline = new StanfordCoreNLP(properties);
    String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    List<String> texts = List.of(input.split("\0"));
    texts.stream().limit(2).parallel().forEach(pipeline::processToCoreDocument);

    long start = System.nanoTime();
    texts.parallelStream().forEach(pipeline::processToCoreDocument);
    System.out.println("{\"seconds\": " + (System.nanoTime() - start) / 1e9 + "}");
  }
}
