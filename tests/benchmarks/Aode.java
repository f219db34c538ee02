import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import weka.classifiers.bayes.AODE;
import weka.core.Instances;
import weka.core.Version;
import weka.core.converters.CSVLoader;

/** Prints the least CPU seconds that Weka's AODE takes on a CSV, then the first posteriors. */
public class Aode {
    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("version")) {
            System.out.println(Version.VERSION);
            return;
        }
        CSVLoader loader = new CSVLoader();
        loader.setSource(new File(arguments[0]));
        Instances data = loader.getDataSet();
        data.setClassIndex(data.numAttributes() - 1);
        // This thread's time alone, which leaves out the compiler's and the collector's.
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        double[][] posteriors = new double[data.numInstances()][];
        long least = Long.MAX_VALUE;
        for (int repeat = 0; repeat < 6; repeat++) {
            long start = clock.getCurrentThreadCpuTime();
            AODE model = new AODE();
            model.buildClassifier(data);
            for (int row = 0; row < posteriors.length; row++) {
                posteriors[row] = model.distributionForInstance(data.instance(row));
            }
            least = Math.min(least, clock.getCurrentThreadCpuTime() - start);
        }
        System.out.println(least / 1e9);
        for (int row = 0; row < 1000; row++) {
            for (String label : new String[] {"a", "b", "c"}) {
                System.out.print(posteriors[row][data.classAttribute().indexOfValue(label)] + " ");
            }
            System.out.println();
        }
    }
}
